#pragma once

#include "editor/panels/project/project_panel.h"
#include "editor/widgets/theme.h"
#include "serialization/project/project_file.h"

#include <QStyledItemDelegate>
#include <array>

namespace fw {

class FileCommands;
class FileTree;
class Thumbnails;

struct FileKindLook {
    ProjectFileKind kind;
    const char* plural;
    const char* icon;
    ThemeColor tint;
};

inline constexpr std::array<FileKindLook, 6> fileKindLooks{{
    {ProjectFileKind::Scene, "Scenes", "scene", &ThemeColors::warning},
    {ProjectFileKind::Prefab, "Prefabs", "prefab", &ThemeColors::accent},
    {ProjectFileKind::Script, "Scripts", "script", &ThemeColors::success},
    {ProjectFileKind::Model, "Models", "mesh", &ThemeColors::special},
    {ProjectFileKind::Image, "Images", "sprite", &ThemeColors::special},
    {ProjectFileKind::Sound, "Sounds", "sound", &ThemeColors::special},
}};

/// Paints a file's row, and edits its name.
class FileDelegate final : public QStyledItemDelegate {
public:
    FileDelegate(const ProjectContext& context, FileTree& tree, FileCommands& commands);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;

private:
    [[nodiscard]] QIcon iconOf(const QModelIndex& index) const;
    [[nodiscard]] QString remarkOn(const QModelIndex& index) const;

    const ProjectContext context_;
    FileTree& tree_;
    FileCommands& commands_;
    Thumbnails* thumbnails_;
};

} // namespace fw
