// The part of FileCommands that makes new files.

#include "core/base/text.h"
#include "editor/model/base/paths.h"
#include "editor/model/base/qt_text.h"
#include "editor/model/edits/file_edits.h"
#include "editor/model/edits/prefab_edits.h"
#include "editor/model/project/move_plan.h"
#include "editor/model/project/new_files.h"
#include "editor/model/session/play_session.h"
#include "editor/panels/project/file_commands.h"
#include "editor/shell/dialogs.h"
#include "serialization/project/lone_prefab.h"
#include "serialization/scene/prefab_file.h"

#include <QInputDialog>
#include <QRegularExpression>

namespace fw {
namespace {

/// It asks beforehand, since the prefab is named after its file and does not follow a later renaming.
std::optional<std::filesystem::path> askForPrefabFile(const ProjectContext& context, const QString& title, QString name,
                                                      const std::filesystem::path& folder) {
    const auto fileFor = [&](QString stem) {
        stem.remove(QRegularExpression(R"(\.json$)")).replace(QRegularExpression(R"([^\p{L}\p{N}_ -])"), "-");
        return folder / pathOf(stem + ".json");
    };
    name = pathText(unusedPath(fileFor(name)).stem());
    while (true) {
        name = QInputDialog::getText(&context.window, title, FileCommands::tr("Name of the prefab and its file:"),
                                     QLineEdit::Normal, name)
                   .trimmed();
        if (name.isEmpty()) {
            return std::nullopt;
        }
        const auto free = checkNewPlace(fileFor(name), context.project.folder());
        if (free) {
            return fileFor(name);
        }
        showError(context.window, FileCommands::tr("Choose another name"), free.error());
    }
}

Result<void> writeVariantFile(const std::filesystem::path& base, const std::filesystem::path& file,
                              const Registry& registry) {
    auto loaded = openPrefabFile(base, registry);
    if (!loaded) {
        return loaded.error();
    }
    const std::vector<Prefab> untouched = loaded->scene.prefabs;
    SceneDocument holder(registry);
    holder.replace(std::move(loaded->scene));
    if (auto made = makeVariant(holder, untouched.front().name); !made) {
        return made;
    }
    Scene scene = holder.snapshot();
    Prefab& variant = scene.prefabs.back();
    variant.objects.front().name = pathToUtf8(file.stem());
    variant.file = {scenePathTo(file, scene.folder)};
    return savePrefabFile(scene, variant.name, file, registry, untouched);
}

} // namespace

void FileCommands::newFolder(const Path& parent) {
    const Path folder = unusedPath(parent / "folder");
    std::error_code error;
    std::filesystem::create_directory(folder, error);
    if (succeeded(error ? failure(error.message(), pathToUtf8(folder)) : Result<void>(), tr("No folder was made"))) {
        announce(folder, true);
    }
}

void FileCommands::newFile(const Path& wish, const std::string& resource) {
    if (const Path file = unusedPath(wish); succeeded(createFromResource(resource, file), tr("No file was made"))) {
        announce(file, true);
    }
}

void FileCommands::newPrefab(const ObjectId& dragged, const Path& parent) {
    const SceneObject* object = context_.document.find(dragged);
    if (object == nullptr || context_.session.isActive()) {
        return;
    }
    std::vector<ObjectId> ids = context_.selection.ids();
    if (std::ranges::find(ids, dragged) == ids.end()) {
        ids = {dragged};
    }
    const auto file = askForPrefabFile(context_, tr("Make Prefab"), toQString(object->displayName()), parent);
    if (file && succeeded(makePrefabFile(context_.document, ids, pathText(*file)), tr("No prefab was made"))) {
        announce(*file);
    }
}

void FileCommands::newVariant(const Path& base) {
    const auto file = askForPrefabFile(context_, tr("Make a Variant"), tr("%1 Variant").arg(pathText(sceneStem(base))),
                                       base.parent_path());
    if (file && succeeded(writeVariantFile(base, *file, context_.document.registry()), tr("No variant was made"))) {
        announce(*file);
        open(*file);
    }
}

} // namespace fw
