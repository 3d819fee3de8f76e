#include "core/base/replace_file.h"

#include "core/base/real_path.h"
#include "core/base/text.h"

#include <cerrno>
#include <cstdio>
#include <random>
#include <tuple>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace fw {
namespace {

namespace fs = std::filesystem;

enum class Opening : std::uint8_t { NewOnly, Appending };

// The standard library cannot ask whether a file may be written, wait for the disk, or set an owner.
#ifdef _WIN32
std::FILE* openForWriting(const fs::path& path, Opening opening) {
    return _wfopen(path.c_str(), opening == Opening::NewOnly ? L"wbx" : L"ab");
}
bool mayWrite(const fs::path& path) {
    return _waccess(path.c_str(), 2) == 0;
}
bool reachDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}
void takeOwnerFrom(const fs::path& /*old*/, std::FILE* /*file*/) {}
#else
std::FILE* openForWriting(const fs::path& path, Opening opening) {
    return std::fopen(path.c_str(), opening == Opening::NewOnly ? "wbx" : "ab");
}
bool mayWrite(const fs::path& path) {
    return access(path.c_str(), W_OK) == 0;
}
bool reachDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Pipes and some file systems cannot.
}
/// Keeps the owner and group where permitted, so that a shared group keeps its access and root takes no user's file.
void takeOwnerFrom(const fs::path& old, std::FILE* file) {
    if (struct stat status{}; stat(old.c_str(), &status) == 0) {
        std::ignore = fchown(fileno(file), geteuid() == 0 ? status.st_uid : geteuid(), status.st_gid);
    }
}
#endif

std::error_code lastSystemError() {
    return {errno, std::generic_category()};
}

std::error_code writeAndClose(std::FILE* file, std::string_view bytes) {
    const bool written = (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) &&
                         std::fflush(file) == 0 && reachDisk(file);
    const std::error_code error = written ? std::error_code() : lastSystemError();
    return std::fclose(file) != 0 && !error ? lastSystemError() : error;
}

std::error_code replaceRegularFile(const fs::path& path, const fs::file_status& old, std::string_view bytes) {
    const fs::path temporary = path.parent_path() / (".framewalk-" + std::to_string(std::random_device()()) + ".tmp");
    std::FILE* file = openForWriting(temporary, Opening::NewOnly);
    if (file == nullptr) {
        return lastSystemError();
    }
    std::error_code ignored;
    if (fs::exists(old)) {
        takeOwnerFrom(path, file);
        fs::permissions(temporary, old.permissions(), ignored); // Before the content, which may be private.
    }
    std::error_code error = writeAndClose(file, bytes);
    if (!error) {
        fs::rename(temporary, path, error);
    }
    if (error) {
        fs::remove(temporary, ignored);
    }
    return error;
}

std::error_code replaceAnyFile(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (!fs::status_known(old)) {
        return error;
    }
    if (fs::exists(old) && !mayWrite(path)) {
        return lastSystemError();
    }
    if (!isStream(path) && !fs::is_directory(old)) {
        return replaceRegularFile(realPath(path), old, bytes);
    }
    std::FILE* device = openForWriting(path, Opening::Appending);
    return device == nullptr ? lastSystemError() : writeAndClose(device, bytes);
}

} // namespace

bool isStream(const std::filesystem::path& path) {
    std::error_code error;
    // These may lead to a regular file, but to one that the shell has opened and that must stay the same file.
    const bool descriptor = path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd";
    return descriptor || fs::is_other(path, error);
}

Result<void> replaceAtomically(const std::filesystem::path& path, std::string_view bytes) {
    if (const std::error_code error = replaceAnyFile(path, bytes)) {
        return failure("cannot write the file: " + error.message(), pathToUtf8(path));
    }
    return {};
}

} // namespace fw
