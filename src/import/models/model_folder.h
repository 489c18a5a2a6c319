#pragma once

#include <map>
#include <optional>
#include <string>

namespace sunfield {

/// The file of a model and those that it names, on disk or in one archive. Using it needs a GdalScope.
struct ModelFolder {
    std::string path;                              ///< GDAL's path to the model itself.
    std::string file;                              ///< The name of the input, for messages.
    std::map<std::string, std::string> aliases{};  ///< Other names that stand for those in the model.

    /// Returns GDAL's path to a file that the model names, if there is one. A model that was made elsewhere
    /// often names a folder that exists only there, so the file is also looked for by its name alone.
    [[nodiscard]] std::optional<std::string> find(std::string name) const;

    /// Returns the bytes of a file by GDAL's path. Throws InputError if it is damaged or over 1 GB.
    [[nodiscard]] std::string read(const std::string& found) const;
};

}  // namespace sunfield
