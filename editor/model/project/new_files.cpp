#include "editor/model/project/new_files.h"

#include "core/base/limits.h"
#include "core/base/read_file.h"
#include "core/base/real_path.h"
#include "core/base/replace_file.h"
#include "core/base/text.h"
#include "core/scene/scene_folder.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/project/move_plan.h"

#include <QFile>

namespace fw {
namespace {

namespace fs = std::filesystem;

class FileCopier {
public:
    FileCopier(const fs::path& target, const fs::path& folder, const Registry& registry)
        : target_(target), folder_(folder), registry_(registry) {}

    Result<fs::path> copy(const fs::path& file) {
        if (const auto known = copies_.find(file); known != copies_.end()) {
            return known->second;
        }
        const fs::path real = realPath(file);
        const fs::path made = unusedPath(target_ / file.filename());
        if (const auto free = checkNewPlace(made, folder_); !free) {
            return free.error();
        }
        if (liesWithin(target_, real)) {
            return failure("a folder cannot be copied into itself", pathToUtf8(file));
        }
        copies_[file] = made;
        std::error_code error;
        fs::copy(real, made, fs::copy_options::recursive | fs::copy_options::copy_symlinks, error);
        if (error) {
            return failure(error.message(), pathToUtf8(file));
        }
        if (kindOfFile(made) == ProjectFileKind::Model && fs::is_regular_file(made, error) &&
            real.parent_path() != target_) {
            if (const auto brought = bringFilesOf(made, real.parent_path()); !brought) {
                return brought.error();
            }
        }
        return made;
    }

    void removeCopies() {
        for (const auto& [file, made] : copies_) {
            std::error_code ignored;
            fs::remove_all(made, ignored);
        }
    }

private:
    Result<void> bringFilesOf(const fs::path& model, const fs::path& from) {
        const auto before = readRegularFile(model, pathToUtf8(model), limits::sceneFileBytes);
        Result<void> brought;
        const auto bring = [&](NameKind /*kind*/, std::string& name) {
            const fs::path file = (from / pathFromUtf8(name)).lexically_normal();
            // The model may be a stranger's, and must not bring just any file into the project.
            if (std::error_code ignored; hasAssetExtension(realPath(file)) && fs::is_regular_file(file, ignored) &&
                                         kindOfFile(file) != ProjectFileKind::Model) {
                const auto made = copy(file);
                name = made ? pathToUtf8(made->filename()) : name;
                brought = made ? brought : made.error();
            }
        };
        const auto after =
            before ? withNamesRewritten(*before, {{}, ProjectFileKind::Model}, registry_, bring) : before;
        if (!brought || !after || *after == *before) {
            return brought;
        }
        std::error_code ignored;
        fs::permissions(model, fs::perms::owner_write, fs::perm_options::add, ignored);
        return replaceAtomically(model, *after);
    }

    const fs::path& target_;
    const fs::path& folder_;
    const Registry& registry_;
    std::map<fs::path, fs::path> copies_;
};

} // namespace

std::string endingOf(const fs::path& file) {
    const std::string extension = pathToUtf8(file.extension());
    const fs::path inner = file.stem().extension();
    return extension == ".json" && (inner == ".scene" || inner == ".prefab") ? pathToUtf8(inner) + extension
                                                                             : extension;
}

fs::path unusedPath(const fs::path& wish) {
    std::error_code ignored;
    const std::string ending = fs::is_directory(wish, ignored) ? std::string() : endingOf(wish);
    std::string stem = pathToUtf8(wish);
    stem.resize(stem.size() - ending.size());
    // The copy of `level-1` is `level-2`, and not `level-1-2`.
    const std::size_t last = stem.find_last_not_of("0123456789");
    if (stem[last] == '-' && last + 1 < stem.size()) {
        stem.resize(last);
    }
    fs::path path = wish;
    for (int number = 2; fs::exists(fs::symlink_status(path, ignored)); ++number) {
        path = pathFromUtf8(stem + '-' + std::to_string(number) + ending);
    }
    return path;
}

Result<void> createFromResource(const std::string& resource, const fs::path& file) {
    QFile source(":/" + toQString(resource));
    if (!source.open(QIODevice::ReadOnly)) {
        return failure("this build lacks the file", resource);
    }
    std::error_code ignored;
    fs::create_directories(file.parent_path(), ignored);
    QFile made(pathText(file));
    if (!made.open(QIODevice::WriteOnly | QIODevice::NewOnly) || made.write(source.readAll()) < 0 || !made.flush()) {
        return failure(made.errorString().toStdString(), pathToUtf8(file));
    }
    return {};
}

Result<std::vector<fs::path>> copyInto(const std::vector<fs::path>& files, const fs::path& target,
                                       const fs::path& folder, const Registry& registry) {
    FileCopier copier(target, folder, registry);
    std::vector<fs::path> copies;
    for (const fs::path& file : files) {
        const auto made = copier.copy(fullPath(file));
        if (!made) {
            copier.removeCopies();
            return made.error();
        }
        copies.push_back(*made);
    }
    return copies;
}

} // namespace fw
