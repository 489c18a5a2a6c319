#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace sunfield {

/// Returns a message as a report prints it, for someone who will never run the program. Files have only their
/// names, and advice about flags and settings is left out. It is empty if the message is nothing else.
[[nodiscard]] std::string for_readers(std::string text, std::span<const std::filesystem::path> files);

}  // namespace sunfield
