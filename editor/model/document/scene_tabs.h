#pragma once

#include "editor/model/document/scene_document.h"

namespace fw {

/// The scenes and prefab files that a window has open. The front one is in the document that the panels hold, and each
/// other is parked in a document of its own. A switch swaps the two, so keep a `TabId` and never a parked document.
///
/// Nothing here asks the user. Call `UnsavedWork::mayLeaveTab` before the front tab changes.
class SceneTabs final : public QObject {
    Q_OBJECT

public:
    explicit SceneTabs(SceneDocument& front);

    [[nodiscard]] SceneDocument& front() const { return front_; }
    [[nodiscard]] const std::vector<SceneDocument*>& all() const { return order_; } ///< From left to right.
    [[nodiscard]] std::vector<TabId> ids() const;
    [[nodiscard]] int indexOf(TabId tab) const;                                 ///< It must be open.
    [[nodiscard]] SceneDocument* find(TabId tab) const;                         ///< Null once it is closed.
    [[nodiscard]] SceneDocument* find(const std::filesystem::path& file) const; ///< By any of its paths.
    /// The background tabs that have a file and differ from it. A prefab file's has a `homeScope`.
    [[nodiscard]] std::vector<const SceneDocument*> unsavedInBackground() const;

    /// Adds a tab at the front, in place of a spare one. The arguments are those of `SceneDocument::replace`.
    void open(std::unique_ptr<SceneContent> content, std::filesystem::path path, QString name = {});
    void open(Scene scene, QString name);
    TabId openBehind(std::unique_ptr<SceneContent> content, std::filesystem::path path, QString name = {});
    /// A spare tab gives way to the next that is opened over it, unless it has been edited or saved.
    void setFrontSpare(bool spare) { spare_ = spare ? front_.tab() : TabId(); }
    void show(TabId tab);
    void close(TabId tab); ///< There must be another.
    void move(int from, int to);

signals:
    void opened();              ///< A tab was added, or took the place of a spare one.
    void changed();             ///< The tabs, their order, the front one, or a tab's name or modified mark.
    void edited(fw::TabId tab); ///< Its history or its file's state has changed, or it has come to the front.

private:
    void follow(SceneDocument& document);
    [[nodiscard]] bool frontIsSpare() const;

    SceneDocument& front_;
    std::vector<std::unique_ptr<SceneDocument>> parked_;
    std::vector<SceneDocument*> order_;
    TabId spare_;
};

} // namespace fw
