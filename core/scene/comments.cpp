#include "core/scene/comments.h"

namespace fw {
namespace {

void forEachComments(auto& object, const auto& visit) {
    const auto visitRules = [&](auto& value) {
        if (auto* rules = value.template as<RuleList>()) {
            for (auto& rule : *rules) {
                visit(rule.comments);
            }
        }
    };
    visit(object.comments);
    for (auto& component : object.components) {
        visit(component.comments);
        for (auto& property : component.properties) {
            visitRules(property.value);
        }
    }
    for (auto& change : object.overrides) {
        visit(change.comments);
        visitRules(change.value);
    }
}

std::vector<const Comments::Tree*> commentTreesOf(const std::vector<Prefab>& prefabs) {
    std::vector<const Comments::Tree*> trees;
    const auto add = [&](const Comments& comments) { trees.push_back(comments.tree.get()); };
    for (const Prefab& prefab : prefabs) {
        add(prefab.comments);
        add(prefab.contentComments);
        for (const SceneObject& object : prefab.objects) {
            forEachComments(object, add);
        }
    }
    return trees;
}

} // namespace

bool shareComments(const std::vector<Prefab>& one, const std::vector<Prefab>& other) {
    return commentTreesOf(one) == commentTreesOf(other);
}

void dropComments(SceneObject& object) {
    forEachComments(object, [](Comments& comments) { comments = {}; });
}

} // namespace fw
