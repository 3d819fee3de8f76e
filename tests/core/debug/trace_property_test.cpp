// A live run and its exported trace are two sources of the same events.

#include "core/base/value_text.h"
#include "core/debug/history/component_state.h"
#include "core/debug/why/why.h"
#include "core/local/local_source.h"
#include "serialization/run/run_file.h"
#include "serialization/trace/trace_reader.h"
#include "tests/core/debug/debug_scenes.h"
#include "tests/core/debug/meddling_scene.h"
#include "tests/support/answers.h"
#include "tests/support/files.h"
#include "tests/support/random_scene.h"

#include <rapidcheck.h>
#include <sstream>

namespace fw::test {
namespace {

/// All that a panel can read of a moment, as lines. Objects go by id, since each source gives its own serials.
class MomentDump {
public:
    explicit MomentDump(const Moment& moment)
        : moment_(moment), history_(moment.history()), profile_(moment.profile()) {}

    std::vector<std::string> lines() && {
        addFrame();
        std::map<ObjectId, Serial> byId;
        for (Serial serial = 1; serial <= history_.lastSerial(); ++serial) {
            byId.emplace(id(serial), serial);
        }
        byId.erase("");
        for (const auto& [objectId, serial] : byId) {
            addObject(serial);
            for (const Answer& answer : explain(moment_, serial)) {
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

    [[nodiscard]] const ObjectId& id(Serial serial) const { return history_.info(serial).id; }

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
                it.paused);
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
            add("problem", problem.seq, problem.message.text, problem.count);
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
        for (const Alarm& alarm : state.alarms) {
            add("alarm", alarm.slot, alarm.framesLeft, alarm.request);
        }
        for (std::size_t index = 0; index < info.origin->components.size(); ++index) {
            const ComponentState& component = state.component(index);
            const ComponentData& authored = authoredComponent(info, index);
            add("component", authored.type, component.removed, component.failed, component.endCause,
                typed(propertiesOf(profile_, authored, component.changed)), typed(state.fieldsOf(index)));
        }
        for (const PropertyChange& change : moment_.changedProperties(serial)) {
            add("changed", change.component, change.name, typed(change.before));
        }
    }

    const Moment& moment_;
    const History& history_;
    const Profile& profile_;
    std::vector<std::string> lines_;
};

/// Compares the two at the end of every frame, and at every `stride`th call.
void assertTraceShowsTheRun(const RunSetup& setup, int stride) {
    const TempFolder folder;
    RC_ASSERT(static_cast<bool>(exportTrace(setup, debugRegistry(), TraceFormat::Jsonl, folder.path() / "run.jsonl")));
    const auto trace = loadTrace(folder.path() / "run.jsonl");
    RC_ASSERT(trace->warnings.empty());
    Player& read = *trace->player;
    const auto live = std::move(*Player::start(localSource(setup, debugRegistry())));
    live->seekFrame(setup.lastFrame);
    live->finishJob();
    live->seek({});
    RC_ASSERT(read.history().end() == live->history().end());

    for (int steps = 0;; ++steps) {
        RC_ASSERT(read.position() == live->position());
        if (steps % stride == 0 || live->moment().atFrameEnd()) {
            const auto expected = MomentDump(live->moment()).lines();
            const auto found = MomentDump(read.moment()).lines();
            const auto [left, right] = std::ranges::mismatch(expected, found);
            RC_ASSERT((left == expected.end() ? "" : *left) == (right == found.end() ? "" : *right));
        }
        if (!read.step(Step::Call)) {
            return;
        }
        live->step(Step::Call);
    }
}

TEST(TraceOfARun, GivesTheSameMomentsAndAnswersWithLuaAndPhysics) {
    forRandomSeeds(
        [](std::uint64_t seed) { assertTraceShowsTheRun({.scene = meddlingScene(seed), .lastFrame = 6}, 13); });
}

TEST(TraceOfARun, GivesTheSameMomentsAndAnswersWithRulesAndInput) {
    forRandomSeeds([](std::uint64_t seed) {
        const Scene scene = randomScene(seed);
        assertTraceShowsTheRun({scene, randomRecording(seed, scene), randomFrames}, 97);
    });
}

} // namespace
} // namespace fw::test
