#pragma once

#include <framewalk/value.h>

#include <QObject>
#include <unordered_set>

namespace fw {

/// Which objects hide their children. The tree and the timeline share it, so that they fold together.
class Folding final : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] bool isFolded(const ObjectId& id) const { return folded_.contains(id); }
    [[nodiscard]] const std::unordered_set<ObjectId>& folded() const { return folded_; }

    void setFolded(const ObjectId& id, bool folded) {
        if (folded ? folded_.insert(id).second : folded_.erase(id) > 0) {
            emit changed(id);
        }
    }
    void replace(std::unordered_set<ObjectId> folded) {
        folded_ = std::move(folded);
        emit changed({});
    }

signals:
    void changed(const fw::ObjectId& id); ///< Empty if any object may have changed.

private:
    std::unordered_set<ObjectId> folded_;
};

} // namespace fw
