#pragma once

#include "core/run/value_address.h"

#include <framewalk/scene.h>

// What a source can be asked about a frame as it runs it again. A history holds none of this: it would be too much.

namespace fw {

/// A time within a frame, finer than a call.
struct FrameTime {
    std::uint32_t span = 0;
    Seq before = 0; ///< The record that comes next, as for a `Note`.

    auto operator<=>(const FrameTime&) const = default;
};

// Who changed a value.

struct ValueWrite {
    ValuePath path; ///< Of the value asked for, or of something inside it.
    // Each is none if it was part of a table that is too large to keep.
    std::optional<Value> from;
    std::optional<Value> to;
    ValuePath through; ///< Set if the write replaced a table or a vector that holds the value: the path of that.
    FrameNumber frame = 0;
    FrameTime time;
    PhaseId phase;
    std::string enginePart; ///< Such as `physics`. Empty if a component wrote it, and then the rest says which.
    ObjectId object;
    std::string objectName;
    std::vector<ComponentData> components; ///< All of that object's, as authored.
    std::uint16_t component = 0;
    std::optional<CallbackId> callback; ///< None for a script's top level.
    Source source;
};

struct ValueWrites {
    static constexpr std::size_t most = 8;

    Value value;
    std::vector<ValueWrite> writes; ///< Newest first, and `most` at most.
    std::string caveat;             ///< Why some may be missing, as a clause.
    bool replacedTable = false;     ///< An earlier table or vector held it, whose writes are not listed.
};

// Lines of scripts.

/// One time that a script came to a line, or failed on it.
struct LineStop {
    FrameNumber frame = 0;
    std::uint64_t index = 0; ///< Among those of its frame.
    std::uint64_t first = 0; ///< The index at which its outermost call, or its script's top level, began.
    FrameTime time;
    bool inCall = true; ///< Otherwise it is of a top level, which has no record.
    int depth = 0;      ///< Grows with each function that is running.
    Source source;
    std::string error; ///< Set if the script has just failed here.

    bool operator==(const LineStop&) const = default;
};

struct LineMatch {
    std::string file; ///< As in a `Source`.
    int line = 0;
    std::string condition; ///< An expression in the script's language. Empty for always.
    ObjectId object;       ///< Only in its callbacks. Empty for any.
};

struct FoundLine {
    std::uint64_t index = 0;
    std::size_t match = 0;      ///< Index in `query::Line::matches`.
    std::string conditionError; ///< A condition that fails counts as true.
};

/// A function that is running.
struct StackFrame {
    std::string function;
    Source source;
    ObjectId object; ///< Whose callback it is part of.
    Fields locals;
    Fields upvalues;
    Fields globals; ///< The script's own, less its functions.
};

struct LineState {
    LineStop stop;
    std::vector<StackFrame> stack; ///< The innermost first.
    bool cutShort = false;         ///< The stack is so deep that its outer part is left out.
    Fields objects;                ///< By id, the name and the transform of each object that a variable holds.
    Fields modules{};              ///< By name, the `exports`, `locals` and `globals` of each module that has run.
};

namespace query {

/// The first line after a place, or the last one before it. The answer is a `FoundLine`.
struct Line {
    bool forward = true;
    /// The place: a line's index, or a time between calls. With neither, the whole frame counts.
    std::variant<std::monostate, std::uint64_t, FrameTime> from{};
    std::optional<std::uint64_t> first{}; ///< Only lines that have this as their `LineStop::first`.
    std::optional<int> mostDepth{};
    bool errorsToo = true;            ///< Where a script failed counts as a line of its own.
    std::vector<LineMatch> matches{}; ///< If there are any, only these lines.
};

/// The answer is a `LineState`.
struct Stack {
    std::uint64_t line = 0; ///< Its index.
};

/// The answer is a `ValueWrites`.
struct Writes {
    ValueAddress value;
    std::variant<std::uint64_t, FrameTime> at; ///< A line's index, or a time between calls.
};

} // namespace query

using FrameQuestion = std::variant<query::Line, query::Stack, query::Writes>;
/// Empty if the frame has no such line, or the object no such component.
using FrameAnswer = std::variant<std::monostate, FoundLine, LineState, ValueWrites>;

} // namespace fw
