#pragma once

#include <cstdint>
#include <filesystem>

class QWidget;

namespace fw {

enum class MergeOutcome : std::uint8_t { NoConflict, Resolved, Left };

/// If git has left conflict markers in the file, shows both sides and writes the one that the user chooses.
[[nodiscard]] MergeOutcome offerToResolve(QWidget& window, const std::filesystem::path& file);

} // namespace fw
