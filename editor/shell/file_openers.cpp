#include "editor/shell/file_openers.h"

#include <algorithm>

namespace fw {

void FileOpeners::add(FileOpener opener) {
    openers_.insert(openers_.begin(), std::move(opener));
}

bool FileOpeners::open(const std::filesystem::path& path) {
    const auto opener =
        std::ranges::find_if(openers_, [&](const FileOpener& candidate) { return candidate.accepts(path); });
    if (opener == openers_.end() || !opener->open(path)) {
        return false;
    }
    emit opened(path);
    return true;
}

void FileOpeners::openBehind(const std::filesystem::path& path) {
    for (const FileOpener& opener : openers_) {
        if (opener.openBehind && opener.accepts(path)) {
            return opener.openBehind(path);
        }
    }
}

} // namespace fw
