#pragma once

#include "core/run/run_source.h"

// What the editor and a worker say to each other. Both are one program, so these go as `pack` writes them.

namespace fw::worker {

namespace command {

/// Comes with a channel. The worker forks, and the copy serves that channel, beginning with a `reply::Hello`.
struct Fork {};

/// Gives a worker its run. It has no reply.
struct Load {
    Scene scene;
    std::optional<RaceMode> race;
    /// A worker is a fork of the editor, so a function is at the same address in both.
    struct {
        SceneReader* function;
    } readScene;
};

/// Each of the next three gets a `reply::Done`.
struct Run {
    Recording input; ///< For those frames.
    FrameNumber frames = 1;
    bool reports = true;
};

struct Examine {
    Recording input;
    FrameQuestion question;
    bool goesOn = false;
};

struct Writes {
    ValueAddress value;
};

/// Cuts short the command that is running, if there still is one.
struct Stop {};

/// For the supervisor: the editor is closing in order, so the others get a moment to end by themselves.
struct End {};

/// Answers a `reply::NeedFile`.
struct File {
    std::variant<std::string, Diagnostic> content;
};

} // namespace command

using Command = std::variant<command::Fork, command::Load, command::Run, command::Examine, command::Writes,
                             command::Stop, command::End, command::File>;

namespace reply {

struct Hello {
    int process = 0;
};

/// The editor reads all files, so that every replay gets the same bytes.
struct NeedFile {
    FilePath file;
};

/// The events of the frames that it reports follow it in its message.
struct Done {
    FrameNumber nextFrame = 0;
    std::optional<Diagnostic> loadError;
    std::optional<StopReason> stop;
    bool interrupted = false;
    FrameAnswer answer;
};

} // namespace reply

using Reply = std::variant<reply::Hello, reply::NeedFile, reply::Done>;

} // namespace fw::worker
