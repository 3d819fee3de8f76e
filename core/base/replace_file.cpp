#include "core/base/replace_file.h"

#include "core/base/real_path.h"
#include "core/base/text.h"

#include <cerrno>
#include <cstdio>
#include <fstream>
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

using Write = std::function<bool(std::ostream&)>;

// The standard library cannot ask whether a file may be written, wait for the disk, or set an owner.
#ifdef _WIN32
std::FILE* createNew(const fs::path& path) {
    return _wfopen(path.c_str(), L"wbx");
}
bool mayWrite(const fs::path& path) {
    return _waccess(path.c_str(), 2) == 0;
}
bool reachDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}
void takeOwnerFrom(const fs::path& /*old*/, std::FILE* /*file*/) {}
#else
std::FILE* createNew(const fs::path& path) {
    return std::fopen(path.c_str(), "wbx");
}
bool mayWrite(const fs::path& path) {
    return access(path.c_str(), W_OK) == 0;
}
bool reachDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Some file systems cannot.
}
/// Keeps the owner and group where permitted, so that a shared group keeps its access and root takes no user's file.
void takeOwnerFrom(const fs::path& old, std::FILE* file) {
    if (struct stat status{}; stat(old.c_str(), &status) == 0) {
        std::ignore = fchown(fileno(file), geteuid() == 0 ? status.st_uid : geteuid(), status.st_gid);
    }
}
#endif

std::error_code lastSystemError() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code writeAndClose(std::ofstream& out, const Write& write) {
    const bool wanted = out && write(out);
    out.close();
    return !out ? lastSystemError() : wanted ? std::error_code() : make_error_code(std::errc::operation_canceled);
}

std::error_code replaceRegularFile(const fs::path& path, const fs::file_status& old, const Write& write) {
    const fs::path temporary = path.parent_path() / (".framewalk-" + std::to_string(std::random_device()()) + ".tmp");
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(createNew(temporary), &std::fclose);
    if (!file) {
        return lastSystemError();
    }
    std::ofstream out(temporary, std::ios::binary);
    std::error_code ignored;
    if (fs::exists(old)) {
        takeOwnerFrom(path, file.get());
        fs::permissions(temporary, old.permissions(), ignored); // Before the content, which may be private.
    }
    std::error_code error = writeAndClose(out, write);
    error = error || reachDisk(file.get()) ? error : lastSystemError();
    file.reset();
    if (!error) {
        fs::rename(temporary, path, error);
    }
    if (error) {
        fs::remove(temporary, ignored);
    }
    return error;
}

std::error_code replaceAnyFile(const fs::path& path, const Write& write) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    if (!fs::status_known(old)) {
        return error;
    }
    if (fs::exists(old) && !mayWrite(path)) {
        return lastSystemError();
    }
    if (!isStream(path) && !fs::is_directory(old)) {
        return replaceRegularFile(realPath(path), old, write);
    }
    std::ofstream device(path, std::ios::binary | std::ios::app);
    return writeAndClose(device, write);
}

} // namespace

bool isStream(const std::filesystem::path& path) {
    std::error_code error;
    // These may lead to a regular file, but to one that the shell has opened and that must stay the same file.
    const bool descriptor = path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd";
    return descriptor || fs::is_other(path, error);
}

Result<void> replaceAtomically(const std::filesystem::path& path, std::string_view bytes) {
    return replaceAtomically(path, [bytes](std::ostream& out) { return static_cast<bool>(out << bytes); });
}

Result<void> replaceAtomically(const std::filesystem::path& path, const Write& write) {
    if (const std::error_code error = replaceAnyFile(path, write); error && error != std::errc::operation_canceled) {
        return failure("cannot write the file: " + error.message(), pathToUtf8(path));
    }
    return {};
}

} // namespace fw
