#pragma once

#include <framewalk/world.h>

#include <map>
#include <set>

namespace fw {

/// The scripts and models of a run, by the path that the scene gives.
using FileSnapshots = std::map<std::string, std::string>;

/// An experiment of the search for races: from that phase on, the objects of these lineages get no calls.
struct Silence {
    FrameNumber frame = 0;
    Phase phase = Phase::Load;
    std::set<std::uint64_t> lineages;
};

/// All that determines a run.
struct RunSetup {
    Scene scene;
    Recording recording{};
    FrameNumber lastFrame = 0; ///< The run has been through this frame, even if its recording ends sooner.
    FileSnapshots files{};     ///< Any other file is read from the scene's folder, once, and then added.
    bool sealed = false;       ///< It came from elsewhere: no file is read but those in `files`.
    RandomSource random = RandomSource::Shared;
    std::vector<Silence> silences{};

    [[nodiscard]] bool isOfRaceSearch() const { return random != RandomSource::Shared; }
};

/// Options for a world that reads its files through `setup`, which must outlive it. They hold no recording.
[[nodiscard]] WorldOptions optionsFor(RunSetup& setup);

} // namespace fw
