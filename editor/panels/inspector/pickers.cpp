#include "editor/panels/inspector/pickers.h"

#include "core/base/text.h"
#include "core/debug/history/record_text.h"
#include "editor/model/base/qt_text.h"
#include "editor/widgets/looks.h"

namespace fw {
namespace {

/// Matches UTF-8 without converting it where it can, since a search may read 100,000 names.
class NameMatcher {
public:
    explicit NameMatcher(const QString& typed) : typed_(typed), lower_(typed.toLower().toStdString()) {}

    bool operator()(std::string_view name) const {
        if (std::ssize(lower_) != typed_.size()) {
            return toQString(name).contains(typed_, Qt::CaseInsensitive);
        }
        return findIgnoringCase(name, lower_) != std::string_view::npos;
    }

private:
    QString typed_;
    std::string lower_;
};

} // namespace

void putBestFirst(std::vector<SearchEntry>& entries, const QString& typed) {
    const auto rank = [&](const SearchEntry& entry) {
        return entry.text.startsWith(typed, Qt::CaseInsensitive) ? (entry.text.size() == typed.size() ? 0 : 1) : 2;
    };
    std::ranges::stable_sort(entries, {}, rank);
}

const SceneObject* referredObject(const SceneDocument& document, std::string_view id) {
    const ObjectNode* node = document.node(id) != nullptr ? document.node(id) : document.sceneNode(id);
    return node != nullptr ? &node->object : nullptr;
}

QString referredName(const SceneDocument& document, std::string_view id) {
    const SceneObject* object = referredObject(document, id);
    return toQString(object != nullptr ? object->displayName() : id);
}

QString textWithNames(const SceneDocument& document, const Value& value) {
    const auto name = [&](const ObjectId& id) { return referredName(document, id).toStdString(); };
    return toQString(valueText(value, name)).simplified();
}

std::vector<SearchEntry> searchObjects(const SceneDocument& document, const Theme& theme, const QString& typed) {
    const NameMatcher matches(typed);
    const std::string exact = typed.toStdString();
    std::vector<SearchEntry> entries;
    const auto offer = [&](const ObjectNode& node, const QString& detail) {
        const SceneObject& object = node.object;
        entries.push_back({toQString(object.displayName()), detail, objectIcon(theme, object),
                           QObject::tr("id: %1").arg(toQString(object.id)), object.id});
    };
    const auto isWanted = [&](const SceneObject& object) {
        return object.id == exact || (entries.size() < mostSearchEntries && matches(object.displayName()));
    };
    forEachBelow(document.root(), [&](const ObjectNode& node, std::size_t /*depth*/) {
        if (isWanted(node.object)) {
            offer(node, toQString(node.parent->object.displayName()));
        }
    });
    if (!document.scope().empty()) {
        forEachBelow(document.sceneRoot(), [&](const ObjectNode& node, std::size_t /*depth*/) {
            if (isWanted(node.object) && document.node(node.object.id) == nullptr) {
                offer(node, QObject::tr("in the scene"));
            }
        });
    }
    putBestFirst(entries, typed);
    return entries;
}

std::vector<SearchEntry> searchObjects(const Moment& moment, const Theme& theme, const QString& typed) {
    const NameMatcher matches(typed);
    std::vector<SearchEntry> entries;
    for (const Serial serial : moment.objects()) {
        if (const ObjectInfo& info = moment.info(serial); entries.size() < mostSearchEntries && matches(info.name)) {
            entries.push_back({toQString(info.name), toQString(info.id), runningObjectIcon(theme, info), {}, info.id});
        }
    }
    putBestFirst(entries, typed);
    return entries;
}

QIcon runningObjectIcon(const Theme& theme, const ObjectInfo& info) {
    return info.origin != nullptr ? objectIcon(theme, *info.origin) : theme.icon("object");
}

std::vector<SearchEntry> searchPrefabs(const std::vector<const Prefab*>& prefabs, const Theme& theme,
                                       const QString& typed) {
    const NameMatcher matches(typed);
    std::vector<SearchEntry> entries;
    for (const Prefab* prefab : prefabs) {
        if (entries.size() < mostSearchEntries && matches(prefab->name)) {
            entries.push_back(
                {.text = toQString(prefab->name), .icon = prefabIcon(theme, *prefab), .key = prefab->name});
        }
    }
    putBestFirst(entries, typed);
    return entries;
}

std::vector<SearchEntry> searchComponentTypes(SceneDocument& document, const Theme& theme, const QString& typed) {
    const NameMatcher matches(typed);
    std::vector<SearchEntry> entries;
    for (const ComponentType& type : document.registry().types()) {
        if (matches(type.name) || matches(type.category)) {
            entries.push_back({toQString(type.name), toQString(type.category), componentIcon(theme, type.name),
                               toQString(type.help), type.name});
        }
    }
    std::ranges::stable_sort(entries, std::less(), &SearchEntry::detail);
    putBestFirst(entries, typed);
    return entries;
}

} // namespace fw
