#pragma once

#include <framewalk/call.h>

#include <chrono>

namespace fw {

struct KeyInput {
    std::string key; ///< Qt's portable name: `A`, `Space`, `Left`.
    bool down = true;
    bool operator==(const KeyInput&) const = default;
};

/// One thing from outside: a request, a key, a mouse button, or the frame's length.
using Input = std::variant<Action, KeyInput, MouseInput, std::chrono::nanoseconds>;

struct RecordedInput {
    FrameNumber frame = 1;
    Input input;
    bool operator==(const RecordedInput&) const = default;
};

/// All that came from outside. With its scene, it determines a run.
using Recording = std::vector<RecordedInput>;

} // namespace fw
