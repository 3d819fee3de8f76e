#include "core/base/read_file.h"

#include "core/base/c_locale.h"
#include "core/base/text.h"

#include <cerrno>
#include <fstream>
#include <vector>

namespace fw {

Result<std::string> readRegularFile(const std::filesystem::path& path, std::string shownName, std::size_t maxBytes) {
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (status.type() == std::filesystem::file_type::not_found) {
        return failure("there is no such file", std::move(shownName));
    }
    if (!error && !std::filesystem::is_regular_file(status)) {
        return failure(std::filesystem::is_directory(status) ? "this is a folder, not a file"
                                                             : "this is not a regular file",
                       std::move(shownName));
    }
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) {
        const CLocaleScope locale; // The message goes into traces.
        return failure("cannot be read: " + error.message(), std::move(shownName));
    }
    if (size > maxBytes) {
        const std::string limit =
            maxBytes >= 1U << 20U ? countText(maxBytes >> 20U) + " MiB" : countText(maxBytes) + " bytes";
        return failure("the file is over the limit of " + limit, std::move(shownName));
    }
    std::ifstream file(path, std::ios::binary);
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
        return failure("cannot be read: check its permissions", std::move(shownName));
    }
    return bytes;
}

Result<std::string> readFileBytes(const std::filesystem::path& path, std::size_t maxBytes) {
    const auto refusal = [&](std::string message) { return failure(std::move(message), pathToUtf8(path)); };
    const std::string tooLarge = "the file is larger than the limit of " + countText(maxBytes >> 20U) + " MiB";
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        return refusal("this is a folder, not a file");
    }
    std::string bytes;
    if (const auto size = std::filesystem::file_size(path, error); !error) {
        if (size > maxBytes) {
            return refusal(tooLarge);
        }
        bytes.reserve(size);
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        return refusal("cannot open the file: " + std::generic_category().message(errno));
    }
    std::vector<char> block(std::size_t{1} << 16U);
    while (file.read(block.data(), static_cast<std::streamsize>(block.size())) || file.gcount() > 0) {
        const auto count = static_cast<std::size_t>(file.gcount());
        if (bytes.size() + count > maxBytes) {
            return refusal(tooLarge);
        }
        bytes.append(block.data(), count);
    }
    if (file.bad()) {
        return refusal("cannot read the file: " + std::generic_category().message(errno));
    }
    return bytes;
}

} // namespace fw
