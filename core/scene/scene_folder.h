#pragma once

#include <framewalk/result.h>
#include <framewalk/scene.h>

namespace fw {

/// Decides which files a scene may touch. The scene may be a stranger's, so every file that it names goes through here.
///
/// - A file that the project's folder `holds` may be read, created, and packed into a saved run.
/// - Any other is read only if it is a script, model, buffer, image or prefab. It is packed or created only if the user
///   says so.
/// - A scene that came in a saved run reads nothing outside its `Scene::sandbox`.
///
/// Errors name the file as the scene does, so that no absolute path reaches a trace.
class SceneFolder {
public:
    SceneFolder() = default;
    explicit SceneFolder(std::filesystem::path path) : path_(std::move(path)) {}
    explicit SceneFolder(const Scene& scene);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path projectFolder() const; ///< Without a project, the scene's own.
    [[nodiscard]] bool isSandboxed() const { return !sandbox_.empty(); }

    /// The file that a path from the project's folder names, as the scene would name it. Fails unless the project
    /// `holds` it.
    [[nodiscard]] Result<FilePath> fromProject(std::string_view path) const;
    /// The reverse, without looking at the disk. It starts with `..` for a file outside.
    [[nodiscard]] std::string inProject(const FilePath& file) const;

    /// A path of another scene of the same project, as this one would give it.
    [[nodiscard]] FilePath rebased(const FilePath& file, const SceneFolder& other) const;

    /// Where the file is or would be. Fails for a path that leads out of the sandbox.
    [[nodiscard]] Result<std::filesystem::path> locate(const FilePath& file) const;
    [[nodiscard]] bool isRegularFile(const FilePath& file) const;
    /// Whether it lies in or below the project's folder, with links resolved. It need not exist. Hidden files and
    /// folders belong to other programs, and count as outside.
    [[nodiscard]] bool holds(const FilePath& file) const;

    /// For a model, its buffers and an image.
    [[nodiscard]] Result<std::string> read(const FilePath& file) const;
    /// Lua's errors quote their source, so only a `.lua` file may be taken for a script.
    [[nodiscard]] Result<void> checkScriptName(const FilePath& file) const;
    [[nodiscard]] Result<std::string> readScript(const FilePath& file, std::size_t maxBytes) const;
    /// Not decoded, for an editor that must keep the bytes as they are.
    [[nodiscard]] Result<std::string> readScriptBytes(const FilePath& file, std::size_t maxBytes) const;
    /// A file of any name, which the caller must refuse unless it says that it is a prefab.
    [[nodiscard]] Result<std::string> readPrefab(const FilePath& file) const;

    bool operator==(const SceneFolder&) const = default;

private:
    [[nodiscard]] Result<std::string> readAny(const FilePath& file, std::size_t maxBytes) const;

    std::filesystem::path path_;
    std::filesystem::path sandbox_;
    std::filesystem::path inProject_; ///< `path_`, as seen from the project's folder.
};

/// Whether its name says that it is a script, a model, a model's buffer or an image.
[[nodiscard]] bool hasAssetExtension(const std::filesystem::path& path);

} // namespace fw
