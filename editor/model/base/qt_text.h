#pragma once

#include <QString>
#include <filesystem>
#include <string_view>

namespace fw {

/// From UTF-8.
[[nodiscard]] inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

[[nodiscard]] inline QString pathText(const std::filesystem::path& path) {
    return QString::fromStdU16String(path.u16string());
}

[[nodiscard]] inline std::filesystem::path pathOf(const QString& text) {
    return text.toStdU16String();
}

} // namespace fw
