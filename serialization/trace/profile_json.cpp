#include "serialization/trace/profile_json.h"

#include "serialization/trace/trace_fields.h"

namespace fw {
namespace {

/// Calls `visit(key, vocabulary)`, with the phases first.
template <class AnyProfile, class Visit>
void forEachVocabulary(AnyProfile& profile, Visit visit) {
    visit("phases", profile.phases);
    visit("callbacks", profile.callbacks);
    visit("requests", profile.requests);
    visit("transitions", profile.transitions);
    visit("reasons", profile.reasons);
    visit("components", profile.components);
}

} // namespace

void addProfile(JsonLine& line, const Profile& profile) {
    line.text("engine", profile.engine);
    line.flag("complete", profile.complete);
    line.flag("childrenInheritEnabled", profile.childrenInheritEnabled);
    forEachVocabulary(profile, [&](std::string_view key, const auto& vocabulary) {
        line.objects(key, vocabulary, [&]<class Role>(JsonLine& item, const ProfileEntry<Role>& entry) {
            item.text("name", entry.name);
            item.text("role", entry.role == Role::Other ? "" : nameOf(entry.role));
            item.text("phase", entry.phase ? profile.nameOf(*entry.phase) : "");
            item.text("text", entry.text);
        });
    });
    line.objects("events", profile.events, [](JsonLine& item, const EngineEvent& event) {
        item.text("name", event.name);
        item.text("text", event.text);
    });
    Fields rules;
    for (const auto& [rule, text] : profile.rules) {
        rules.push_back({std::string(nameOf(rule)), text});
    }
    line.fields("rules", rules);
}

void readProfile(const JsonNode& line, FieldReader& read, Profile& profile) {
    constexpr std::size_t mostEvents = 255;
    profile.engine = traceWord(line["engine"]);
    profile.folder = traceWord(line["folder"]);
    profile.complete = read.flag(line["complete"]).value_or(false);
    profile.childrenInheritEnabled = read.flag(line["childrenInheritEnabled"]).value_or(false);
    forEachVocabulary(profile, [&]<class Role>(std::string_view key, Vocabulary<ProfileEntry<Role>>& vocabulary) {
        for (const JsonNode& item : line[key]) {
            const std::string name = traceWord(item.isObject() ? item["name"] : item);
            const auto role = fromName<Role>(item["role"].text);
            if (name.empty()) {
                read.warn("one of the profile's " + std::string(key) + " is left out: it has no \"name\"");
                continue;
            }
            vocabulary.add(
                {name, role.value_or(Role::Other), profile.phases.find(item["phase"].text), traceWord(item["text"])});
        }
    });
    for (const JsonNode& item : line["events"]) {
        if (profile.events.size() < mostEvents) {
            profile.events.push_back({traceWord(item["name"]), traceWord(item["text"])});
        }
    }
    for (const JsonNode& item : line["rules"]) {
        if (const auto rule = fromName<LifecycleRule>(item.key)) {
            profile.rules[*rule] = traceWord(item);
        }
    }
}

} // namespace fw
