#pragma once

#include "editor/inspector/card.h"
#include "editor/problems/scene_walk.h"
#include "editor/window/workspace.h"

#include <map>

namespace fw {

class FittedList;
class ScriptLibrary;

/// Lists the rules, properties and scripts that name an object. A click goes there.
class ReferrersCard final : public Card {
public:
    ReferrersCard(Workspace& workspace, ScriptLibrary& scripts);

    /// An empty id hides the card.
    void search(const ObjectId& target);

private:
    struct Referrer {
        QString text;
        ScriptPlace place; ///< With no line, only its owner counts.
    };

    void examine(const std::string& scope, const SceneObject& object);
    void examineScript(const std::string& scope, const SceneObject& object, std::size_t index);
    void add(const SceneObject& object, const QString& where, ScriptPlace place);
    void showFound();
    void open(int row);

    Workspace& workspace_;
    ScriptLibrary& scripts_;
    FittedList* list_;
    ObjectId target_;
    std::vector<Referrer> found_;
    std::vector<Referrer> shown_;
    std::size_t count_ = 0;
    std::map<std::string, int> linesInFiles_;
    SceneWalk walk_;
};

} // namespace fw
