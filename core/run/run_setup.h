#pragma once

#include "core/run/records.h"

#include <framewalk/input.h>
#include <framewalk/read_scene.h>
#include <framewalk/scene.h>

#include <map>
#include <set>

namespace fw {

/// The scripts, models and later scenes of a run, by their paths from the first scene's folder.
using FileSnapshots = std::map<std::string, std::string>;

/// An experiment of the search for races: from that phase on, the objects of these lineages get no calls.
struct SuppressedCalls {
    FrameNumber frame = 0;
    PhaseId phase;
    std::set<std::uint64_t> lineages;
};

/// Two components of one object take each other's turn in every phase. Their indexes stay.
struct SwappedComponents {
    ObjectId object; ///< Without a spawn number, like the ids below.
    std::uint16_t first = 0;
    std::uint16_t second = 0;
};

/// The spawns of a prefab are created ahead of a sibling, and not as their parent's last child.
struct EarlySpawns {
    ObjectId spawn;
    ObjectId sibling;
};

/// These siblings take each other's places, in this order, in a scene that the run reads later.
struct SiblingOrder {
    std::string scene; ///< Its `pathInProject`. Empty for a prefab of any such scene.
    std::string prefab;
    std::vector<ObjectId> ids;
};

/// How a run is made when it is one side of a search for races.
struct RaceMode {
    /// Where scripts' random numbers come from. Neither depends on the order of calls.
    enum class Random : std::uint8_t {
        PerObject, ///< A sequence for each object, and for each sender or collision partner of it.
        PerFrame,  ///< All draws of one frame give the same number.
    };

    Random random = Random::PerObject;
    std::vector<SuppressedCalls> suppressed{};
    std::optional<SwappedComponents> swapped{};
    std::optional<EarlySpawns> early{};
    std::vector<SiblingOrder> laterOrders{};
};

/// A file that a component's property was set to during a run.
struct GivenFile {
    std::string componentType;
    std::string property;
    std::string path;

    auto operator<=>(const GivenFile&) const = default;
};

/// What must still be known of a run's frames, after the history has dropped them.
struct RunDigest {
    std::set<GivenFile> givenFiles;
    std::vector<std::uint64_t> logChecksums; ///< For each frame, of all that was printed up to its end.
    std::vector<Seq> frameEnds;              ///< For each frame, the first record after it.
    /// The first frame at whose end a replay was found to differ from the run that was saved.
    std::optional<FrameNumber> differsByFrame;
};

/// All that determines a run.
struct RunSetup {
    Scene scene;
    Recording recording{};
    FrameNumber lastFrame = 0;      ///< The run has been through this frame, even if its recording ends sooner.
    FileSnapshots files{};          ///< Any other file is read from the scene's folder, once, and then added.
    bool sealed = false;            ///< It came from elsewhere: no file is read but those in `files`.
    std::optional<RaceMode> race{}; ///< None for an ordinary run.
    std::map<FrameNumber, std::uint64_t> savedChecksums{}; ///< What a saved run came to; see `checksumOf`.
    std::set<std::string> leftOut{};                       ///< The files that whoever saved it chose not to share.
    RunDigest digest{};
    SceneReader* readScene = nullptr; ///< `readSceneFile`. Without one, the run can only restart its first scene.
    std::map<std::string, Diagnostic> unreadable{}; ///< Like `files`: one that appears later must not change a replay.
};

} // namespace fw
