#pragma once

#include "serialization/trace/seq_map.h"
#include "serialization/trace/trace_objects.h"

namespace fw {

/// Turns a trace's lines into records and notes. It numbers the records afresh, so that a trace's own `seq` may have
/// gaps or be missing, and fills in the defaults that docs/traces.md gives for what a line leaves out.
class EventReader {
public:
    /// Names that the profile lacks are added to it.
    EventReader(FieldReader& read, Profile& profile, Observer& observer)
        : read_(read), profile_(profile), observer_(observer), objects_(read, observer) {}

    /// A trace with a profile says what becomes of flags and hazards in notes of their own.
    void expectNotes() { hasNotes_ = true; }
    void beginPhase(FrameNumber frame, PhaseId phase, Serial camera);
    /// `text` is the line itself, which goes to the log if it is of no known kind.
    void readLine(const JsonNode& line, std::string_view text);

    [[nodiscard]] Seq nextSeq() const { return nextSeq_; }
    [[nodiscard]] TraceObjects& objects() { return objects_; }
    Serial objectAt(const JsonNode& field);
    /// An unknown name gets the role that is spelt the same, if there is one.
    template <class Role>
    static NameId<Role> idOf(Vocabulary<ProfileEntry<Role>>& vocabulary, const std::string& name) {
        const auto known = vocabulary.find(name);
        return known ? *known : vocabulary.add({name, fromName<Role>(name).value_or(Role::Other)});
    }

private:
    enum class Kind : std::uint32_t { Call, Request, Transition, Message };
    /// There is one for each record.
    struct Link {
        static constexpr Serial highestObject = (1U << 30U) - 1; ///< Far more than fit in memory.

        Serial object : 30;
        Kind kind : 2;
    };

    // Records: event_reader.cpp.
    void readCall(const JsonNode& line);
    void readWriter(const JsonNode& line, Serial object, Seq by);
    void readRequest(const JsonNode& line);
    [[nodiscard]] bool changesScene(const JsonNode& request) const; ///< Such a request has no object.
    void readTransition(const JsonNode& line);
    void readMessage(const JsonNode& line, std::string_view text);
    void add(const JsonNode& line, decltype(Record::what) what);
    void assumeAlive(Serial object, bool thoughRequested = false);
    /// The request that a record without a `cause` is taken to come from. `what` is a transition or an event's name.
    Seq takeWaiting(Serial object, const std::string& what, Seq cause);
    Seq linkTo(const JsonNode& field, Kind kind);

    // Notes: note_reader.cpp.
    /// False if this release does not know it.
    bool readNote(const JsonNode& line);
    void tell(Serial object, Note::What what) { observer_.note({nextSeq(), object, std::move(what)}); }

    FieldReader& read_;
    Profile& profile_;
    Observer& observer_;
    TraceObjects objects_;
    std::string spare_; ///< For `traceWord`.
    bool hasNotes_ = false;
    FrameNumber frame_ = 0;
    PhaseId phase_;
    Seq nextSeq_ = 0;
    Seq phaseStart_ = 0;
    Seq outermostCall_ = noSeq;
    bool namesWriters_ = false; ///< The order of the lines is not enough to tell who wrote a value.
    std::deque<Link> links_;    ///< By our `seq`.
    SeqMap numbers_;            ///< From the trace's `seq` to ours.
    std::map<std::pair<Serial, std::string>, Seq> waiting_; ///< Only in a trace without notes.
};

} // namespace fw
