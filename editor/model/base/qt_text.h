#pragma once

#include <QStringList>
#include <filesystem>
#include <string_view>
#include <vector>

namespace fw {

/// From UTF-8.
[[nodiscard]] inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

[[nodiscard]] inline QStringList toQStringList(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts) {
        list.append(toQString(text));
    }
    return list;
}

[[nodiscard]] inline QString capitalized(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

[[nodiscard]] inline QString pathText(const std::filesystem::path& path) {
    return QString::fromStdU16String(path.u16string());
}

[[nodiscard]] inline std::filesystem::path pathOf(const QString& text) {
    return text.toStdU16String();
}

} // namespace fw
