#pragma once

#include "editor/model/document/scene_document.h"

#include <QTimer>

namespace fw {

/// Visits a tree of the document a few milliseconds at a time, so that a large scene never stalls the window.
/// A change to the document stops it.
class SceneWalk final : public QObject {
public:
    explicit SceneWalk(const SceneDocument& document);

    /// In scene order. A small tree is done before this returns; a large one waits for the user to pause.
    void start(const ObjectNode& top, std::function<void(const ObjectNode&)> visit, std::function<void()> finished);
    void stop();

private:
    void walk();

    const SceneDocument& document_;
    std::vector<std::pair<const ObjectNode*, std::size_t>> path_; ///< Each node, and its next child.
    std::function<void(const ObjectNode&)> visit_;
    std::function<void()> finished_;
    QTimer timer_;
};

} // namespace fw
