#include "editor/model/document/scene_walk.h"

#include <QElapsedTimer>

namespace fw {

SceneWalk::SceneWalk(const SceneDocument& document) : document_(document) {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &SceneWalk::walk);
    // This connects before the owner does, so a change stops the old walk before the owner starts a new one.
    connect(&document, &SceneDocument::changed, this, &SceneWalk::stop);
}

void SceneWalk::start(const ObjectNode& top, std::function<void(const ObjectNode&)> visit,
                      std::function<void()> finished) {
    constexpr std::size_t smallScene = 2'000;
    constexpr int pauseMilliseconds = 200;
    path_ = {{&top, 0}};
    visit_ = std::move(visit);
    finished_ = std::move(finished);
    if (document_.objectCount() <= smallScene) {
        walk();
    } else {
        timer_.start(pauseMilliseconds);
    }
}

void SceneWalk::stop() {
    timer_.stop();
    path_.clear();
}

void SceneWalk::walk() {
    constexpr qint64 sliceMilliseconds = 2;
    constexpr std::size_t visitsPerClockCheck = 256;
    QElapsedTimer clock;
    clock.start();
    for (std::size_t visits = 1; !path_.empty(); ++visits) {
        if (visits % visitsPerClockCheck == 0 && clock.elapsed() >= sliceMilliseconds) {
            timer_.start(0);
            return;
        }
        auto& [node, next] = path_.back();
        if (next == node->children.size()) {
            path_.pop_back();
            continue;
        }
        const ObjectNode* child = node->children[next++];
        visit_(*child);
        path_.emplace_back(child, 0);
    }
    timer_.stop();
    finished_();
}

} // namespace fw
