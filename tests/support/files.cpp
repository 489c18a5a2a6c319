#include "support/files.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace sunfield::test {

namespace fs = std::filesystem;

fs::path project_file(std::string_view name) {
    return fs::path(SUNFIELD_ROOT) / name;
}

fs::path shared_file(std::string_view name) {
    return project_file("../shared") / name;
}

std::string read_file(const fs::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

Scratch::Scratch() {
    std::string name = fs::temp_directory_path() / "sunfield-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("cannot make " + name);
    }
    folder_ = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view content) const {
    std::ofstream(folder_ / name, std::ios::binary) << content;
    return folder_ / name;
}

}  // namespace sunfield::test
