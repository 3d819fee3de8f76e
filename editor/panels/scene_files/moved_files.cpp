#include "editor/model/base/qt_text.h"
#include "editor/panels/scene_files/scene_files.h"

namespace fw {
namespace {

class MovedFiles final : public QObject {
public:
    MovedFiles(const SceneFilesContext& context, SceneFiles& files)
        : QObject(&files), context_(context), files_(files) {
        connect(&context.project, &OpenProject::aboutToMoveFiles, this, &MovedFiles::readDisk);
        connect(&context.project, &OpenProject::filesMoved, this, [this](const FileMoves& moves) {
            // The front one is last, since the project may follow it to another folder.
            for (SceneDocument* document : context_.tabs.all()) {
                if (document != &context_.document) {
                    update(*document, moves);
                }
            }
            update(context_.document, moves);
        });
    }

private:
    void readDisk() {
        context_.unsavedWork.commitTyping();
        QStringList files;
        for (const TabId tab : context_.tabs.ids()) {
            files << files_.baseline(tab).files.keys() << files_.baseline(tab).earlierFiles.keys();
        }
        files.removeDuplicates();
        before_ = readDiskState(files);
    }

    /// A file that had been changed elsewhere keeps its old digest, so that the change is still noticed.
    [[nodiscard]] DiskState afterMoves(const DiskState& state, const FileMoves& moves) const {
        DiskState moved;
        for (auto file = state.begin(); file != state.end(); ++file) {
            const QString path = pathText(moves.after(pathOf(file.key())));
            moved.insert(*file == before_.value(file.key()) ? readDiskState({path}) : DiskState{{path, *file}});
        }
        return moved;
    }

    void update(SceneDocument& document, const FileMoves& moves) {
        if (!document.header().sandbox.empty() || document.folder().empty()) {
            return;
        }
        const FileMoves::InFile inFile = moves.inFile(document.path(), document.folder());
        const PathRewriter rewriter{[&](std::string& path) { inFile.update(NameKind::Path, path); },
                                    [&](SceneObject& object) { inFile.update(object); }};
        Baseline baseline = files_.baseline(document.tab());
        baseline.files = afterMoves(baseline.files, moves);
        baseline.earlierFiles = afterMoves(baseline.earlierFiles, moves);
        for (Prefab& prefab : baseline.prefabs) {
            rewriter.rewrite(prefab);
        }
        for (Baseline::Reload& reload : baseline.reloads) {
            reload.file = pathText(moves.after(pathOf(reload.file)));
        }
        files_.setBaseline(document.tab(), std::move(baseline));

        // Only the project's own files have been rewritten on disk.
        const bool isOutside = !moves.covers(inFile.folderAfter());
        const auto pathsBefore = isOutside ? filePathsOf(document.snapshot()) : std::set<std::string>();
        document.moveToFolder(inFile.folderAfter(), rewriter);
        document.setPath(document.path().empty() ? document.path() : moves.after(document.path()));
        if (isOutside && filePathsOf(document.snapshot()) != pathsBefore) {
            document.undoStack().resetClean();
        }
    }

    const SceneFilesContext context_;
    SceneFiles& files_;
    DiskState before_; ///< The tabs' files, just before the move.
};

} // namespace

void followMovedFiles(const SceneFilesContext& context, SceneFiles& files) {
    new MovedFiles(context, files);
}

} // namespace fw
