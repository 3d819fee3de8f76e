#include "tests/support/files.h"

#include "core/base/text.h"

#include <fstream>
#include <random>
#include <sstream>

namespace fw::test {

std::filesystem::path sourceFolder() {
    return FRAMEWALK_SOURCE_DIR;
}

std::string readBytes(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + pathToUtf8(path));
    }
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

TempFolder::TempFolder() {
    std::random_device random;
    do {
        path_ = std::filesystem::temp_directory_path() / ("framewalk-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(std::string_view name, std::string_view bytes) {
    auto file = path_ / pathFromUtf8(name);
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

} // namespace fw::test
