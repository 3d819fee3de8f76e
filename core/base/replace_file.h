#pragma once

#include <framewalk/result.h>

#include <filesystem>
#include <functional>
#include <string_view>

namespace fw {

/// A device, a pipe or a name for standard output.
[[nodiscard]] bool isStream(const std::filesystem::path& path);

/// Writes a neighbouring file and renames it, so that a failure leaves the old file whole. Keeps the permissions,
/// follows a symbolic link and refuses a read-only file. A stream is simply written to.
Result<void> replaceAtomically(const std::filesystem::path& path, std::string_view bytes);
/// The same for more than fits in memory. If `write` returns false, the old file stays, and that is no failure.
Result<void> replaceAtomically(const std::filesystem::path& path, const std::function<bool(std::ostream&)>& write);

} // namespace fw
