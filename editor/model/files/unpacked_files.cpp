#include "editor/model/files/unpacked_files.h"

#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/scene/project.h"
#include "core/scene/references.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "serialization/run/run_contents.h"

#include <QSettings>
#include <algorithm>

namespace fw {
namespace {

struct FileToCopy {
    std::string path;                 ///< As the scene gives it.
    std::optional<std::string> bytes; ///< None for a prefab.
    std::filesystem::path source{};   ///< Absolute and normal.
};

/// Files that keep their paths together, or move together.
struct CopyGroup {
    enum class Kind : std::uint8_t {
        Editable, ///< Scripts and prefabs, which two scenes must not come to share.
        Models,   ///< With their buffers and images, which they must still find.
        Single,
    };

    Kind kind = Kind::Single;
    std::vector<FileToCopy> files{};
};

/// A run also holds what only its scripts name.
FileUses neededFileUses(const Scene& scene, const Registry& registry) {
    FileUses uses = fileUsesOf(scene, registry);
    const SceneFolder folder(scene);
    std::set<std::filesystem::path> named;
    for (const auto& [path, use] : uses) {
        if (const auto located = folder.locate({path})) {
            named.insert(*located);
        }
    }
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator file(scene.sandbox, error), end; !error && file != end;
         file.increment(error)) {
        if (!named.contains(file->path())) {
            addLikelyUse(scenePathTo(file->path(), scene.folder), uses);
        }
    }
    return uses;
}

std::vector<CopyGroup> groupsToCopy(const Scene& scene, const FileUses& uses) {
    const SceneFolder folder(scene);
    const FileReader read = [&](const FilePath& file) { return folder.read(file); };
    FileUses modelUses = uses;
    FileUses otherUses = uses;
    std::erase_if(modelUses, [](const auto& use) { return use.second != FileUse::Model; });
    CopyGroup models{CopyGroup::Kind::Models};
    for (auto& [path, file] : readUsableFiles(modelUses, folder, read)) {
        models.files.push_back({path, std::move(file.bytes)});
        otherUses.erase({path, FileUse::Image});
    }
    std::erase_if(otherUses, [](const auto& use) { return use.second == FileUse::Model; });

    std::vector<CopyGroup> groups{{CopyGroup::Kind::Editable}};
    for (auto& [path, file] : readUsableFiles(otherUses, folder, read)) {
        CopyGroup& group = uses.contains({path, FileUse::Script}) ? groups.front() : groups.emplace_back();
        group.files.push_back({path, std::move(file.bytes)});
    }
    for (const Prefab& prefab : scene.prefabs) {
        if (!prefab.file.path.empty()) {
            groups.front().files.push_back({prefab.file.path, std::nullopt});
        }
    }
    groups.push_back(std::move(models));
    return groups;
}

/// The names are untrusted, so a hidden file, or a buffer with an arbitrary ending, is not put straight into the user's
/// folder.
bool canKeepItsPath(const FileToCopy& file, const SceneFolder& to, bool mayShare) {
    const std::filesystem::path path = pathFromUtf8(file.path);
    if (path.has_root_path() || to.inProject({file.path}).starts_with("../") || !to.holds({file.path}) ||
        (file.bytes && !hasAssetExtension(path))) {
        return false;
    }
    if (std::error_code ignored; !std::filesystem::exists(std::filesystem::symlink_status(to.path() / path, ignored))) {
        return true;
    }
    const auto there = to.read({file.path});
    return mayShare && there && *there == file.bytes;
}

/// Paths may lead upwards only if the scene gets the place in a project that it had in the run's.
SceneFolder folderToCopyTo(const Scene& scene, const std::filesystem::path& sceneFile) {
    Scene saved;
    saved.folder = sceneFile.parent_path();
    saved.pathInProject = pathInProject(sceneFile);
    const bool samePlace = !scene.sandbox.empty() && pathFromUtf8(saved.pathInProject).parent_path() ==
                                                         pathFromUtf8(scene.pathInProject).parent_path();
    return samePlace ? SceneFolder(saved) : SceneFolder(saved.folder);
}

std::filesystem::path commonFolderOf(const CopyGroup& group, std::filesystem::path folder) {
    for (const FileToCopy& file : group.files) {
        folder = folder.empty() ? file.source.parent_path() : folder;
        while (!liesWithin(file.source, folder) && folder.has_relative_path()) {
            folder = folder.parent_path();
        }
    }
    return folder;
}

std::filesystem::path unusedFolderFor(const std::filesystem::path& sceneFile) {
    std::filesystem::path folder;
    std::error_code ignored;
    for (int number = 1; folder.empty() || folder == sceneFile ||
                         std::filesystem::exists(std::filesystem::symlink_status(folder, ignored));
         ++number) {
        folder = sceneFile.parent_path() / sceneStem(sceneFile);
        folder += number == 1 ? "" : "-" + std::to_string(number);
    }
    return folder;
}

} // namespace

bool isUnpacked(const std::filesystem::path& file, const QSettings& settings) {
    const std::filesystem::path home = realPath(pathOf(settings.fileName())).parent_path();
    return liesWithin(realPath(file), home / "examples") || liesWithin(realPath(file), home / "runs");
}

bool usesUnpackedFiles(const Scene& scene, const QSettings& settings) {
    const SceneFolder folder(scene);
    return folder.isSandboxed() || std::ranges::any_of(filePathsOf(scene), [&](const std::string& path) {
               const auto located = folder.locate({path});
               return located && isUnpacked(*located, settings);
           });
}

Result<FileCopies> copyUnpackedFiles(const Scene& scene, const Registry& registry, const QSettings& settings,
                                     const std::filesystem::path& sceneFile) {
    const SceneFolder from(scene);
    const SceneFolder to = folderToCopyTo(scene, sceneFile);
    const auto sourceOf = [&](const std::string& path) {
        const auto located = from.locate({path});
        return located && isUnpacked(*located, settings) ? located->lexically_normal() : std::filesystem::path();
    };

    const FileUses uses = neededFileUses(scene, registry);
    std::vector<CopyGroup> groups = groupsToCopy(scene, uses);
    std::filesystem::path common = isUnpacked(scene.folder, settings) ? scene.folder : std::filesystem::path();
    for (CopyGroup& group : groups) {
        for (FileToCopy& file : group.files) {
            file.source = sourceOf(file.path);
        }
        std::erase_if(group.files, [](const FileToCopy& file) { return file.source.empty(); });
        common = commonFolderOf(group, std::move(common));
    }
    FileCopies copies;
    const std::set<std::string> named = filePathsOf(scene);
    for (const std::string& path : named) {
        if (!sourceOf(path).empty()) {
            copies.newPaths[path] = path; // Missing or broken, unless it is copied below.
        }
    }

    const std::filesystem::path ownFolder = unusedFolderFor(sceneFile);
    for (const auto& [kind, files] : groups) {
        const bool stays =
            std::ranges::all_of(files, [&, mayShare = kind != CopyGroup::Kind::Editable](const FileToCopy& file) {
                return canKeepItsPath(file, to, mayShare) &&
                       realPath(to.path() / pathFromUtf8(file.path)) != realPath(sceneFile);
            });
        for (const FileToCopy& file : files) {
            auto copy = stays ? (to.path() / pathFromUtf8(file.path)).lexically_normal()
                              : ownFolder / file.source.lexically_relative(common);
            if (kind == CopyGroup::Kind::Editable && file.bytes && lowerCaseExtension(copy) != ".lua") {
                copy += ".lua"; // Only a sandboxed scene may use any file name.
            }
            copies.newPaths[file.path] = scenePathTo(copy, to.path());
            if (!stays && !named.contains(file.path) &&
                (kind != CopyGroup::Kind::Models || uses.contains({file.path, FileUse::Model}))) {
                copies.movedFromScripts.push_back(file.path);
            }
            if (std::error_code ignored; file.bytes && !std::filesystem::exists(copy, ignored)) {
                std::filesystem::create_directories(copy.parent_path(), ignored);
                if (const auto written = replaceAtomically(copy, *file.bytes); !written) {
                    return written.error();
                }
            }
        }
    }
    return copies;
}

} // namespace fw
