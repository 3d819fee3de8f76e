#pragma once

#include "editor/model/project/file_moves.h"
#include "editor/model/project/project_listing.h"

#include <QObject>
#include <QPointer>
#include <memory>

namespace fw {

struct MovePlan;
class SceneDocument;

/// The project of the document in front, and its files. It stays while an untitled scene is in front. For a saved scene
/// without a project, that scene's folder serves.
class OpenProject final : public QObject {
    Q_OBJECT

public:
    explicit OpenProject(SceneDocument& document);
    ~OpenProject() override;

    /// With links resolved. Empty until a scene with a file, or a project, has been opened.
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] bool hasProjectFile() const { return hasProjectFile_; }
    /// What its `framewalk.json` says, or why that cannot be read.
    [[nodiscard]] const Result<Project>& settings() const { return settings_; }
    [[nodiscard]] QString name() const;             ///< The project's, or else the folder's.
    void show(const std::filesystem::path& folder); ///< Until a scene of another folder comes to the front.

    /// The files are listed on another thread, so it is empty at first. Valid until `filesChanged`.
    [[nodiscard]] const ProjectListing& listing() const { return listing_; }
    [[nodiscard]] std::vector<std::string> pathsOf(ProjectFileKind kind) const; ///< From `folder`, sorted.
    [[nodiscard]] bool isListing() const;
    void refresh(); ///< Lists them again, without waiting to be told of a change.

    /// Carries the plan out, all or nothing. No event is handled between the two signals below.
    Result<void> move(const MovePlan& plan);
    /// From now on each of the two gives those signals for the other's moves too.
    void shareMovesWith(OpenProject& other);

signals:
    void projectChanged(); ///< `folder` or `settings`.
    /// The `listing` is another. `paths`, from `folder`, are those that came, went or were written.
    void filesChanged(const std::vector<std::string>& paths);
    /// Nothing on disk has changed yet. If the move fails, nothing will, and `filesMoved` does not follow.
    void aboutToMoveFiles(const fw::FileMoves& moves);
    /// The files are in their new places, and the saved text of their users is updated. Whoever holds a file open
    /// applies `moves` to what it has. `rewritten` has the full, new paths of the files whose text changed.
    void filesMoved(const fw::FileMoves& moves, const std::vector<std::filesystem::path>& rewritten);

private:
    class Scanner;

    void followDocument();
    void readSettings();
    void adopt(ProjectListing listing);

    SceneDocument& document_;
    std::filesystem::path folder_;
    std::filesystem::path followed_; ///< The document's file, when it was last looked at.
    bool hasProjectFile_ = false;
    Result<Project> settings_ = Diagnostic();
    ProjectListing listing_;
    std::vector<QPointer<OpenProject>> told_{this}; ///< Of each move.
    std::unique_ptr<Scanner> scanner_;
};

} // namespace fw
