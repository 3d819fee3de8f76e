#include "tests/core/debug/moment_dump.h"

#include "core/base/value_text.h"
#include "core/debug/why/why.h"
#include "tests/support/answers.h"

#include <sstream>

namespace fw::test {
namespace {

class MomentDump {
public:
    MomentDump(const Moment& moment, Past past)
        : moment_(moment), history_(moment.history()), profile_(moment.profile()), past_(past) {}

    std::vector<std::string> lines() && {
        addFrame();
        std::multimap<ObjectId, Serial> byId;
        for (Serial serial = 1; serial <= history_.lastSerial(); ++serial) {
            if (past_ == Past::Whole || moment_.object(serial).status.exists()) {
                byId.emplace(id(serial), serial);
            }
        }
        byId.erase("");
        for (const auto& [objectId, serial] : byId) {
            addObject(serial);
            for (const Answer& answer : past_ == Past::Whole ? explain(moment_, serial) : std::vector<Answer>()) {
                add("why", objectId, nameOf(answer.topic), answer.heading, plainTextOf(answer));
                for (const Phrase& phrase : answer.phrases) {
                    lines_.back() += " " + id(phrase.object) + ":" + std::to_string(phrase.record);
                }
            }
        }
        return std::move(lines_);
    }

private:
    template <class... Parts>
    void add(const Parts&... parts) {
        std::ostringstream line;
        ((line << parts << ' '), ...);
        lines_.push_back(line.str());
    }

    [[nodiscard]] const ObjectId& id(Serial serial) const {
        return history_.info(past_ == Past::Whole || moment_.object(serial).status.exists() ? serial : noObject).id;
    }

    /// With its type, and those of its parts.
    static std::string typed(const Value& value) {
        std::string text = std::to_string(value.data.index()) + valueText(value, Digits::Exact);
        for (const Value& item : value.as<ValueList>() != nullptr ? *value.as<ValueList>() : ValueList()) {
            text += typed(item);
        }
        for (const Field& field : value.as<Fields>() != nullptr ? *value.as<Fields>() : Fields()) {
            text += typed(field.value);
        }
        return text;
    }

    void addFrame() {
        const FrameLog& frame = history_.frame(moment_.position().frame);
        const PhaseSpan& span = moment_.span();
        add("frame", frame.seconds, frame.fixedSteps.value_or(-1), frame.cutShort, frame.droppedFixedSteps,
            frame.spans.size(), frame.markers.size());
        add("phase", profile_.nameOf(span.phase), span.round, id(span.camera), span.first, span.end, span.calls,
            span.idle);
        for (const PendingRequest& it : moment_.pending()) {
            add("pending", it.seq, profile_.nameOf(it.request.request), id(it.request.object), id(it.request.caller),
                it.request.source.text(), typed(it.request.value), it.due.frame, profile_.nameOf(it.due.phase),
                it.paused, typed(it.request.properties), it.request.scene, it.request.frames);
        }
        if (const EnteredScene* entered = history_.sceneAt(moment_.position());
            entered != nullptr && entered->request) {
            add("scene", entered->scene->pathInProject, entered->from.frame, entered->from.call, entered->request->seq);
        }
        for (const PassState& pass : moment_.passes()) {
            add("pass", id(pass.camera), pass.culled.size());
            for (const CallSite& site : pass.drawn) {
                add("drawn", id(site.object), site.component, history_.typeName(site.type));
            }
            for (const Sketch& sketch : pass.sketches) {
                add("sketch", static_cast<int>(sketch.kind), typed(widen(sketch.position)), sketch.text,
                    sketch.color.hex());
            }
        }
        for (const Record& record :
             history_.records(history_.seqAt(moment_.lastStep().since), history_.seqAt(moment_.position()))) {
            add("record", record.seq, record.what.index(), id(objectOf(record)), causeOf(record));
        }
        for (const Problem& problem : history_.problems()) {
            if (past_ == Past::Whole || problem.seq < history_.seqAt(moment_.position())) {
                add("problem", problem.seq, problem.message.text, past_ == Past::Whole ? problem.count : 0);
            }
        }
    }

    void addObject(Serial serial) {
        const ObjectInfo& info = moment_.info(serial);
        const ObjectState& state = moment_.object(serial);
        const Status& status = state.status;
        const Transform& transform = moment_.transform(serial);
        add("object", info.id, info.name, info.prefab, id(state.parent), id(state.firstChild), id(state.nextSibling),
            static_cast<int>(status.life), status.ownFlag, status.combined, status.marked, status.request,
            status.flagCause, status.endCause, moment_.isAboutToChange(serial),
            valueText(ValueList{widen(transform.position), widen(transform.rotation), widen(transform.scale)},
                      Digits::Exact));
        add("tags", typed(ValueList(info.origin->tags.begin(), info.origin->tags.end())), info.origin->persistent);
        for (const Alarm& alarm : state.alarms) {
            add("alarm", alarm.slot, alarm.framesLeft, alarm.request);
        }
        for (std::size_t index = 0; index < info.origin->components.size(); ++index) {
            const ComponentState& component = state.component(index);
            const ComponentData& authored = authoredComponent(info, index);
            add("component", authored.type, authored.disabled, component.removed, component.failed, component.endCause,
                typed(propertiesOf(profile_, authored, component.changed)), typed(state.fieldsOf(index)));
        }
        for (const PropertyChange& change : moment_.changedProperties(serial)) {
            add("changed", change.component, change.name, typed(change.before));
        }
    }

    const Moment& moment_;
    const History& history_;
    const Profile& profile_;
    Past past_;
    std::vector<std::string> lines_;
};

} // namespace

std::vector<std::string> dumpOf(const Moment& moment, Past past) {
    return MomentDump(moment, past).lines();
}

std::string firstDifference(const std::vector<std::string>& expected, const std::vector<std::string>& found) {
    const auto [left, right] = std::ranges::mismatch(expected, found);
    return left == expected.end() && right == found.end() ? ""
                                                          : "expected: " + (left == expected.end() ? "" : *left) +
                                                                "\nfound: " + (right == found.end() ? "" : *right);
}

} // namespace fw::test
