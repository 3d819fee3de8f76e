#pragma once

#include <framewalk/value.h>

#include <QObject>
#include <functional>
#include <map>

namespace fw {

class SceneDocument;
struct DocumentChange;

/// Tells when an object of the scope gets another id, by an edit, an undo or a redo: its id is gone, and in its place
/// among as many siblings stands an object of its name.
class IdFollower final : public QObject {
public:
    /// `watched` gives the ids to follow. Connect to the document afterwards, to hear of a change after `renamed`.
    IdFollower(const SceneDocument& document, std::function<std::vector<ObjectId>()> watched,
               std::function<void(const ObjectId& from, const ObjectId& to)> renamed, QObject* parent);

    void refresh(); ///< `watched` now gives others.

private:
    struct Seat {
        ObjectId parent;
        std::size_t row = 0;
        std::size_t siblings = 0;
        std::string name;
    };

    void follow(const DocumentChange& change);

    const SceneDocument& document_;
    std::function<std::vector<ObjectId>()> watched_;
    std::function<void(const ObjectId&, const ObjectId&)> renamed_;
    std::string scope_;
    std::map<ObjectId, Seat> seats_;
};

} // namespace fw
