#include "editor/panels/bugs/finding_page.h"

#include "editor/model/base/qt_text.h"
#include "editor/model/document/scopes.h"
#include "editor/model/scripts/script_source.h"

namespace fw {
namespace {

using Group = ListedFinding::Group;

/// None for an object of another scene, whatever has that id in the document.
std::optional<SceneObject> originIn(const SceneDocument& document, const Finding& finding, const ObjectId& runningId) {
    if (finding.elsewhere.contains(runningId)) {
        return std::nullopt;
    }
    const PropertyPlace place = authoredPlaceOf(document, runningId);
    return objectIn(document, place.prefab, place.object);
}

/// The editor gives objects random ids, so they go by their names, and spawns by their numbers too.
QString shownName(const BugsContext& context, const Finding& finding, const ObjectId& runningId) {
    if (const auto name = finding.elsewhere.find(runningId); name != finding.elsewhere.end()) {
        return toQString(name->second);
    }
    if (const History* history = context.session.history();
        context.session.isTrace() && history->find(runningId) != noObject) {
        return toQString(history->info(history->findIn(finding.moment.value_or(history->end()).frame, runningId)).name);
    }
    const auto object = originIn(context.document, finding, runningId);
    const std::string_view owner = ownerOfId(runningId);
    const std::string_view number = owner.substr(std::min(owner.find('#'), owner.size()));
    if (!object || object->name.empty()) {
        return toQString(runningId);
    }
    return toQString(object->name) + toQString(number.size() > 1 ? number : std::string_view());
}

/// `guard.lua:14`, or `Door[0]:3` for a script in the scene, as the other panels have it.
QString shownLine(const SceneDocument& document, Source source) {
    auto script = InlineScript::fromName(source.file);
    if (!script) {
        return toQString(source.text()).section('/', -1);
    }
    if (const auto owner = script->scene.empty() ? objectIn(document, script->prefab, script->object) : std::nullopt) {
        script->object = owner->displayName();
    }
    source.file = script->name();
    return toQString(source.text());
}

/// A rule's source does not say whose it is. The finding's rules are taken to be those of its objects, in turn.
ObjectId ownerOfRule(const SceneDocument& document, const Finding& finding, int rule, int rulesBefore) {
    const auto hasRule = [&](const ComponentData& component) {
        const Value* value = findField(component.properties, "rules");
        const RuleList* rules = value != nullptr ? value->as<RuleList>() : nullptr;
        return rules != nullptr && rule < std::ssize(*rules);
    };
    ObjectId owner;
    for (const ObjectId& id : finding.objects) {
        const auto object = originIn(document, finding, id);
        if (object && std::ranges::any_of(object->components, hasRule) && rulesBefore-- >= 0) {
            owner = id;
        }
    }
    return owner;
}

void addObjectLinks(LinkedPage& page, const BugsContext& context, FindingOpener& opener, const ListedFinding& listed) {
    constexpr std::size_t mostListed = 12;
    const std::vector<ObjectId>& ids = listed.finding->objects;
    page.addHeading(ids.size() == 1 ? QObject::tr("Object") : QObject::tr("Objects"));
    for (std::size_t index = 0; index < std::min(ids.size(), mostListed); ++index) {
        page.add(index > 0 ? ", " : "");
        const QString name = shownName(context, *listed.finding, ids[index]);
        if (listed.finding->moment || originIn(context.document, *listed.finding, ids[index])) {
            page.addLink(name,
                         [&opener, finding = listed.finding, id = ids[index]] { opener.showObject(*finding, id); });
        } else {
            page.add(name);
        }
    }
    if (ids.size() > mostListed) {
        page.addDim(QObject::tr(" and %L1 more").arg(ids.size() - mostListed));
    }
}

void addSourceLinks(LinkedPage& page, const BugsContext& context, FindingOpener& opener, const ListedFinding& listed) {
    const Finding& finding = *listed.finding;
    page.addHeading(finding.sources.size() == 1 ? QObject::tr("Line") : QObject::tr("Lines"));
    int rules = 0;
    for (const Source& source : finding.sources) {
        page.add(&source != &finding.sources.front() ? ", " : "");
        const bool isRule = source.file.empty();
        const ObjectId owner = isRule ? ownerOfRule(context.document, finding, source.rule, rules++) : ObjectId();
        const auto reveal = [&opener, shared = listed.finding, source, owner] {
            opener.showSource(*shared, source, owner);
        };
        if (!isRule && context.navigator.canReveal(source)) {
            page.addLink(shownLine(context.document, source), reveal);
        } else if (!owner.empty()) {
            page.addLink(QObject::tr("%1 of %2").arg(toQString(source.text()), shownName(context, finding, owner)),
                         reveal);
        } else {
            page.add(toQString(source.text()));
        }
    }
}

void addPlaces(LinkedPage& page, const BugsContext& context, FindingOpener& opener, const ListedFinding& listed) {
    const Finding& finding = *listed.finding;
    page.beginParagraph();
    if (finding.moment) {
        page.addMomentLink(QObject::tr("Frame %1").arg(finding.moment->frame).replace(' ', QChar::Nbsp),
                           [&opener, shared = listed.finding] { opener.goTo(*shared); });
        page.addGap();
    }
    if (!finding.objects.empty()) {
        addObjectLinks(page, context, opener, listed);
        page.addGap();
    }
    if (!finding.sources.empty()) {
        addSourceLinks(page, context, opener, listed);
    }
}

void addLabelled(LinkedPage& page, const QString& label, const std::string& text) {
    if (!text.empty()) {
        page.beginParagraph();
        page.addHeading(label);
        page.add(toQString(text));
    }
}

const std::string& reasonOf(const BugsContext& context, const ListedFinding& listed) {
    static const std::string none;
    const std::vector<Acceptance>& accepted = context.document.accepted();
    return listed.entry && *listed.entry < accepted.size() ? accepted[*listed.entry].reason
           : listed.finding->entry                         ? listed.finding->entry->reason
                                                           : none;
}

} // namespace

ListRow findingRow(const BugsContext& context, const ListedFinding& listed) {
    const Finding& finding = *listed.finding;
    constexpr std::size_t mostNamed = 4;
    QStringList names;
    for (std::size_t index = 0; index < std::min(finding.objects.size(), mostNamed); ++index) {
        names << shownName(context, finding, finding.objects[index]);
    }
    QStringList details{names.join(", ") + (finding.objects.size() > mostNamed ? ", …" : "")};
    if (finding.moment) {
        details << QObject::tr("frame %1").arg(finding.moment->frame) << toQString(finding.scene);
    }
    details.removeAll(QString());

    ListRow row{.icon = context.theme.icon("bug", &ThemeColors::error),
                .text = toQString(finding.title),
                .detail = details.join(" · ")};
    if (listed.group == Group::Note) {
        row.icon = context.theme.icon("info", &ThemeColors::accent);
        row.trailing = QObject::tr("note");
    } else if (listed.group == Group::Accepted) {
        row.icon = context.theme.icon("check", &ThemeColors::dimText);
        row.detail = toQString(reasonOf(context, listed));
        row.trailing = QObject::tr("accepted");
        row.style = ListRow::Style::Dim;
    }
    return row;
}

QString findingHeading(const ListedFinding& listed) {
    const QString title = toQString(listed.finding->title);
    return listed.group == Group::Bug    ? title
           : listed.group == Group::Note ? QObject::tr("Note: %1").arg(title)
                                         : QObject::tr("Accepted: %1").arg(title);
}

LinkedPage findingPage(const BugsContext& context, FindingOpener& opener, const ListedFinding& listed) {
    const Finding& finding = *listed.finding;
    LinkedPage page(context.theme);
    if (listed.group == Group::Accepted) {
        addLabelled(page, QObject::tr("Reason"), reasonOf(context, listed));
    }
    page.beginParagraph();
    page.add(toQString(finding.message));
    if (finding.moment || !finding.objects.empty() || !finding.sources.empty()) {
        addPlaces(page, context, opener, listed);
    }
    addLabelled(page, QObject::tr("Cure"), finding.cure);
    for (const std::string& symptom : finding.symptoms) {
        addLabelled(page, QObject::tr("Symptom"), symptom);
    }
    return page;
}

LinkedPage coveragePage(const Theme& theme, const Analysis& analysis) {
    LinkedPage page(theme);
    const auto addSentences = [&](const QString& heading, const std::vector<std::string>& sentences) {
        if (!sentences.empty()) {
            page.beginParagraph();
            page.addHeading(heading);
        }
        for (const std::string& sentence : sentences) {
            page.beginItem();
            page.add(toQString(sentence));
        }
    };
    // What is missing comes first, since a low dock shows only the start.
    addSentences(QObject::tr("Not searched"), analysis.notSearched);
    addSentences(QObject::tr("Searched"), analysis.searched);
    return page;
}

} // namespace fw
