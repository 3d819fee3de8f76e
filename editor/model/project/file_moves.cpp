#include "editor/model/project/file_moves.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/scene/references.h"

namespace fw {

FileMoves::FileMoves(std::vector<FileMove> moves, std::filesystem::path folder, bool isProject)
    : moves_(std::move(moves)), folder_(std::move(folder)), isProject_(isProject) {}

FileMoves FileMoves::reversed() const {
    FileMoves back = *this;
    for (FileMove& move : back.moves_) {
        std::swap(move.from, move.to);
    }
    return back;
}

std::filesystem::path FileMoves::after(const std::filesystem::path& path) const {
    for (const FileMove& move : moves_) {
        if (liesWithin(path, move.from)) {
            return path == move.from ? move.to : move.to / path.lexically_relative(move.from);
        }
    }
    return path;
}

std::string FileMoves::updatedScript(const std::string& source) const {
    std::string updated = source;
    inFile({}, folder_).updateScript(updated);
    return updated;
}

FileMoves::InFile FileMoves::inFile(const std::filesystem::path& path, const std::filesystem::path& folder) const {
    // A file that is reached through a link has its paths start beside the real one, which stays.
    const FileMove own{folder, path.parent_path() == folder ? after(path).parent_path() : after(folder)};
    return {*this, own, isProject_ && liesWithin(folder, folder_) ? FileMove{folder_, folder_} : own};
}

FileMoves::InFile::InFile(const FileMoves& moves, FileMove folder, FileMove project)
    : moves_(moves), folder_(std::move(folder)), project_(std::move(project)) {}

void FileMoves::InFile::updatePath(std::string& path) const {
    (void)path;
}
void FileMoves::InFile::updateProjectPath(std::string& path) const {
    (void)path;
}
void FileMoves::InFile::updateScript(std::string& path) const {
    (void)path;
}
void FileMoves::InFile::update(SceneObject& object) const {
    rewriteFilePaths(object, [this](std::string& path) { updatePath(path); });
}

void FileMoves::InFile::update(Prefab& prefab) const {
    rewriteFilePaths(prefab, [this](std::string& path) { updatePath(path); });
}

} // namespace fw
