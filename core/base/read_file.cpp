#include "core/base/read_file.h"

#include "core/base/c_locale.h"
#include "core/base/text.h"

#include <fstream>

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

} // namespace fw
