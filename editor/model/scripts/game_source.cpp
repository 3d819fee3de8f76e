#include "editor/model/scripts/game_source.h"

#include "core/base/encoding.h"
#include "core/base/read_file.h"
#include "core/scene/scene_folder.h"
#include "editor/model/base/qt_text.h"

namespace fw {

Result<QString> readGameSource(const std::filesystem::path& gameFolder, const FilePath& file) {
    constexpr std::size_t maxBytes = std::size_t{16} << 20U;
    const SceneFolder folder(gameFolder);
    const auto path = folder.locate(file);
    if (!path || !folder.holds(file)) {
        return failure("it is hidden, or lies outside the game's folder", file.path);
    }
    if (!folder.isRegularFile(file)) {
        return failure("the game's folder has no such file", file.path);
    }
    auto bytes = readRegularFile(*path, file.path, maxBytes);
    const auto text = bytes ? decodeText(std::move(*bytes), file.path) : bytes;
    if (!text) {
        return text.error();
    }
    if (text->find('\0') != std::string::npos) {
        return failure("it is not text", file.path);
    }
    // A text view would begin a line at a paragraph separator.
    return toQString(*text).replace("\r\n", "\n").replace(QChar::ParagraphSeparator, ' ');
}

} // namespace fw
