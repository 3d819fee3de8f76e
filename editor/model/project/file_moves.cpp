#include "editor/model/project/file_moves.h"

#include "core/base/real_path.h"
#include "core/base/text.h"
#include "core/scene/project.h"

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

bool FileMoves::covers(const std::filesystem::path& folder) const {
    const std::filesystem::path real = realPath(folder);
    return liesWithin(real, folder_) && (real == folder_ || !isHiddenPath(real.lexically_relative(folder_))) &&
           findProjectFolder(real) == findProjectFolder(folder_);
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

std::filesystem::path FileMoves::InFile::fileNamed(NameKind kind, const std::string& name) const {
    // Scripts keep the paths of scenes in lists and properties. No other string ends like that.
    if (kind == NameKind::Computed || kind == NameKind::Mention ||
        (kind == NameKind::Text && !name.ends_with(".json"))) {
        return {};
    }
    return ((kind == NameKind::Path ? folder_ : project_).from / pathFromUtf8(name)).lexically_normal();
}

std::string FileMoves::InFile::pathAfter(const std::string& path, const FileMove& start) const {
    const std::filesystem::path given = pathFromUtf8(path);
    const std::filesystem::path before = (start.from / given).lexically_normal();
    std::filesystem::path file = moves_.after(before);
    if (file == before) {
        const std::filesystem::path real = realPath(before.parent_path()) / before.filename();
        file = moves_.after(real) != real ? moves_.after(real) : before;
    }
    if ((start.to / given).lexically_normal() == file) {
        return path;
    }
    return pathToUtf8(given.is_absolute() ? file : file.lexically_proximate(start.to));
}

void FileMoves::InFile::update(NameKind kind, std::string& name) const {
    if (kind == NameKind::Path) {
        const auto [known, isNew] = paths_.try_emplace(name);
        name = isNew ? known->second = pathAfter(name, folder_) : known->second;
    } else if (const auto file = fileNamed(kind, name);
               !file.empty() && (kind != NameKind::Text || moves_.after(file) != file)) {
        name = pathAfter(name, project_);
    }
}

void FileMoves::InFile::updateScript(std::string& source) const {
    rewriteNamesInScript(source, [this](NameKind kind, std::string& name) { update(kind, name); });
}

void FileMoves::InFile::update(SceneObject& object) const {
    rewriteNames(object, [this](NameKind kind, std::string& name) { update(kind, name); });
}

void FileMoves::InFile::update(Prefab& prefab) const {
    rewriteNames(prefab, [this](NameKind kind, std::string& name) { update(kind, name); });
}

} // namespace fw
