#include "geo/reader_program.h"

#include <fstream>
#include <optional>

#include "core/fail.h"
#include "core/text.h"
#include "core/worker_thread.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "geo/streams.h"
#include "platform/platform.h"

namespace sunfield {
namespace {

constexpr std::uintmax_t largest_unpacked = std::uintmax_t{16} << 30U;

platform::NamelessFile unpacked(const std::filesystem::path& path) {
    const std::string file = path.string();
    const GdalScope gdal;
    const std::vector<std::string> members = members_of(path);
    if (members.size() != 1) {
        refuse("{}: this archive holds {}. Unpack it, and name those to read.", file,
               counted(members.size(), "file"));
    }
    if (!members.front().starts_with("/vsi")) {
        return platform::NamelessFile(path);
    }
    platform::NamelessFile copy;
    std::ofstream stream(copy.path(), std::ios::binary);
    std::uintmax_t size = 0;
    for_each_block(members.front(), file, [&](std::string_view block) {
        size += block.size();
        if (size > largest_unpacked) {
            refuse("{}: it unpacks to over {} GB. Unpack it yourself.", file, largest_unpacked >> 30U);
        }
        stream << block;
    });
    if (!stream.flush()) {
        fail("{} could not be unpacked, since the folder {} is full.", file, platform::temporary_folder());
    }
    return copy;
}

}  // namespace

struct ReaderRun::Files {
    std::vector<platform::NamelessFile> all;
};

ReaderRun::ReaderRun(const ReaderProgram& reader, const std::filesystem::path& file, int outputs)
    : reader_(reader), file_(file.string()), files_(std::make_unique<Files>()) {
    require_file(file);
    try {
        files_->all.push_back(unpacked(file));
        files_->all.resize(1 + outputs);
    } catch (const std::system_error& error) {
        fail("reading {} needs a temporary file in {}: {}.", file_, platform::temporary_folder(),
             error.code().message());
    }
}

ReaderRun::~ReaderRun() = default;

std::string ReaderRun::input_for_reader() {
    return platform::Process::path_of_file(0);
}

std::string ReaderRun::output_for_reader(int output) {
    return platform::Process::path_of_file(1 + output);
}

std::string ReaderRun::output(int output) const {
    return files_->all.at(1 + output).path();
}

void ReaderRun::fail_as_missing() const {
    fail(
        "{}: {} is read by {}, which is not installed. Run `./run readers` in Sunfield's checkout, or `conda "
        "create -p FOLDER -c conda-forge {}` and set SUNFIELD_READERS to that folder.",
        file_, reader_.format, reader_.library, reader_.packages);
}

std::string ReaderRun::run(std::vector<std::string> arguments, std::string_view text,
                           Observer& observer) const {
    arguments.insert(arguments.begin(), platform::reader_program(std::string(reader_.program)));
    std::optional<platform::Process> process;
    run_on_worker([&] {
        if (!platform::seal_this_thread(true)) {
            refuse("{}: this system has no seccomp to keep {} off the network, so it does not read {}.",
                   file_, reader_.library, reader_.format);
        }
        try {
            process.emplace(arguments, files_->all);
        } catch (const std::system_error&) {
            fail_as_missing();
        }
    });
    // A reader that stops listening has failed, and says why below.
    static_cast<void>(
        process.value().send({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}));
    while (process.value().goes_on()) {
        observer.progress(fmt::format("Reading {}", reader_.format), -1);
    }
    const auto [has_succeeded, said] = process.value().finish();
    if (has_succeeded) {
        return said;
    }
    const std::string_view last_line = split(trim(said), "\n").back();
    if (last_line.starts_with("ModuleNotFoundError")) {
        fail_as_missing();
    }
    // Our own scripts start their refusals so.
    if (constexpr std::string_view mark = "refused: "; last_line.starts_with(mark)) {
        refuse("{}: {}", file_, last_line.substr(mark.size()));
    }
    refuse("{}: this {} file is damaged or incomplete. Download or export it again. {} says: {}", file_,
           reader_.format, reader_.library, last_line.empty() ? "nothing" : last_line.substr(0, 300));
}

void ReaderRun::run_script(std::string_view script, const std::vector<std::string>& more,
                           Observer& observer) const {
    // With -I, Python imports nothing from the working folder, or from the variables of a host such as QGIS.
    std::vector<std::string> arguments{"-I", "-"};
    for (int i = 0; i < std::ssize(files_->all); ++i) {
        arguments.push_back(platform::Process::path_of_file(i));
    }
    arguments.insert(arguments.end(), more.begin(), more.end());
    run(arguments, script, observer);
}

}  // namespace sunfield
