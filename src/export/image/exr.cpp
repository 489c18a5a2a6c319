#include "export/image/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <array>
#include <fstream>

#include "core/fail.h"

namespace sunfield {

void write_exr(const std::filesystem::path& path, const Image& image) {
    constexpr std::array<const char*, 4> rgb{"R", "G", "B", "A"};
    Imf::Header header(image.size.x, image.size.y);
    Imf::FrameBuffer pixels;
    for (int channel = 0; channel < image.channels; ++channel) {
        // Viewers show channels named R, G and B, or Y. The weights of more than three layers use the layers'
        // names.
        const char* color =
            image.channels > 3 && !image.has_alpha() ? image.bands.at(channel).c_str() : rgb.at(channel);
        const char* name = image.channels == 1 ? "Y" : color;
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        pixels.insert(name, Imf::Slice::Make(Imf::FLOAT, &image.floats[channel], header.dataWindow(),
                                             sizeof(float) * image.channels));
    }
    std::ofstream file(path, std::ios::binary);
    {
        Imf::StdOFStream stream(file, path.c_str());
        Imf::OutputFile output(stream, header);
        output.setFrameBuffer(pixels);
        output.writePixels(image.size.y);
    }
    // OpenEXR writes its index in a destructor, which does not report a full disk.
    file.close();
    if (!file) {
        fail("the disk may be full.");
    }
}

}  // namespace sunfield
