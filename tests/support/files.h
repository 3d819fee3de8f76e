#pragma once

#include <filesystem>
#include <string>

namespace fw::test {

/// The root of the checkout.
[[nodiscard]] std::filesystem::path sourceFolder();

[[nodiscard]] std::string readBytes(const std::filesystem::path& path);

/// A new, empty folder that is deleted with this object.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Makes the folders on the way, and returns the file's full path.
    std::filesystem::path write(std::string_view name, std::string_view bytes);

private:
    std::filesystem::path path_;
};

} // namespace fw::test
