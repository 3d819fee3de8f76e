#pragma once

#include "editor/model/project/open_project.h"
#include "editor/panels/project/project_panel.h"

namespace fw {

class NoticeBar;

/// What the Project panel does to files. Each function reports its own errors. All paths are full.
class FileCommands final : public QObject {
    Q_OBJECT

public:
    using Path = std::filesystem::path;
    using Paths = std::vector<Path>;

    FileCommands(const ProjectContext& context, QObject* parent);

    void open(const Path& file);
    void showUsers(const Path& file);
    void setStart(const Path& scene);

    void newFolder(const Path& parent);
    void newFile(const Path& wish, const std::string& resource);
    void newPrefab(const ObjectId& dragged, const Path& parent); ///< Of the selection, if that object is part of it.
    void newVariant(const Path& base);
    void duplicate(const Paths& files);
    /// Moves those of the project into the folder, and copies the others.
    void drop(const Paths& files, const Path& target);
    void rename(const Path& file, const QString& name);
    void trash(const Paths& files);

signals:
    /// It is, or will soon be, in the project's listing. If it is `toBeNamed`, it has only a stand-in name.
    void made(const std::filesystem::path& file, bool toBeNamed);

private:
    bool succeeded(const Result<void>& result, const QString& title);
    void announce(const Path& file, bool toBeNamed = false);
    void copy(const Paths& files, const Path& target);
    void move(std::vector<FileMove> moves, bool undoing = false);
    [[nodiscard]] QStringList users(const Paths& files);
    [[nodiscard]] QString shown(const Path& file) const;

    const ProjectContext context_;
    NoticeBar* moved_;
    std::vector<FileMove> undo_;
};

} // namespace fw
