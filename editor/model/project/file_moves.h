#pragma once

#include "editor/model/project/file_names.h"

#include <unordered_map>

namespace fw {

/// Of a file or a folder. Both are full paths, with the links in their folders resolved.
struct FileMove {
    std::filesystem::path from;
    std::filesystem::path to;
};

/// Files that were renamed or moved together, and what that means for all that names them. It leaves a path as it is
/// spelt unless it must change.
class FileMoves {
public:
    /// `folder` is the project's. Without a project (`isProject` false), each scene's own folder serves for it.
    FileMoves(std::vector<FileMove> moves, std::filesystem::path folder, bool isProject);

    [[nodiscard]] const std::vector<FileMove>& all() const { return moves_; }
    [[nodiscard]] FileMoves reversed() const;
    /// Whether the scenes in that folder were searched for users, and so are up to date on disk.
    [[nodiscard]] bool covers(const std::filesystem::path& folder) const;

    /// Where a file or folder, given by its full path, is afterwards.
    [[nodiscard]] std::filesystem::path after(const std::filesystem::path& path) const;
    /// A script file's text, with its literal `require` and `world.loadScene` paths updated.
    [[nodiscard]] std::string updatedScript(const std::string& source) const;

    /// Updates what one scene or prefab file holds: paths, rules' scenes and inline scripts.
    class InFile {
    public:
        void update(SceneObject& object) const;
        void update(Prefab& prefab) const;
        void update(NameKind kind, std::string& name) const;
        void updateScript(std::string& source) const;

        /// The full path of the file that the name stood for before. Empty if it names none.
        [[nodiscard]] std::filesystem::path fileNamed(NameKind kind, const std::string& name) const;
        [[nodiscard]] const std::filesystem::path& folderAfter() const { return folder_.to; }

    private:
        friend FileMoves;
        InFile(const FileMoves& moves, FileMove folder, FileMove project);

        [[nodiscard]] std::string pathAfter(const std::string& path, const FileMove& start) const;

        const FileMoves& moves_;
        FileMove folder_;
        FileMove project_;
        mutable std::unordered_map<std::string, std::string> paths_; ///< Many objects name the same few files.
    };

    /// For the file that was at `path`, and whose paths started in `folder`. An untitled scene has no `path`.
    [[nodiscard]] InFile inFile(const std::filesystem::path& path, const std::filesystem::path& folder) const;

private:
    std::vector<FileMove> moves_;
    std::filesystem::path folder_;
    bool isProject_;
};

} // namespace fw
