#pragma once

#include "editor/model/document/places.h"
#include "editor/model/session/play_session.h"

#include <QObject>
#include <filesystem>

namespace fw {

class SceneDocument;
struct PrefabMember;
struct ScenePlace;

/// Where its function begins, or the line that made it. For a transition or a task, that of its request.
[[nodiscard]] Source sourceOf(const History& history, const Record& record);

/// What a run names, in terms that outlast it.
struct RunPlace {
    std::filesystem::path folder{}; ///< The first scene's, where the run's paths start.
    std::filesystem::path scene{};  ///< The file of the object's scene. Empty if that has none.
    ObjectId object{};
    int component = -1;
    Source source{};
};

/// The file of a scene of that run, by its `pathInProject`. Empty if it has none.
[[nodiscard]] std::filesystem::path sceneFileOf(const RunSetup& run, std::string_view pathInProject);

/// How one panel asks for something to be shown. The panel that can show it answers the signal.
class Navigator final : public QObject {
    Q_OBJECT

public:
    Navigator(SceneDocument& document, PlaySession& session) : document_(document), session_(session) {}

    // In the scene.

    void revealProperty(const PropertyPlace& place); ///< Enters its scope and selects its object first.
    void revealScript(const ScriptPlace& place) { emit scriptRevealed(place); }
    void revealPlace(const ScenePlace& place); ///< Where a check found a problem.
    void openPrefab(const std::string& name);  ///< Edits the prefab in isolation.
    void openPrefabOf(const ObjectId& id);     ///< The same for the prefab that an instance, or its member, comes from.

    // In the run.

    /// Opens the script's line, or shows the rule, in the object with that id in the run. With no component, a rule is
    /// taken to be in the object's first Rules. Of a trace, it opens the file in the game's folder.
    void revealSource(const Source& source, const ObjectId& runningId, int component = -1);
    [[nodiscard]] bool canReveal(const Source& source) const;
    void revealTracedSourceOf(Seq seq); ///< Does nothing unless the run is a trace that tells it.
    void selectObject(Serial object);
    /// Selects it. If its id means another object at this moment, it also goes to the nearest one of its own life.
    void goToObject(Serial object);
    /// Goes to the record's moment and selects its actor. A dropped one is reached by replay.
    void goToRecord(Seq seq);

    // In any scene, while editing.
    /// Opens the script's line, or else shows the rule or the object in its scene, which it opens if need be.
    void revealRunPlace(const RunPlace& place);
    void setSceneOpener(std::function<bool(const std::filesystem::path&)> open) { openScene_ = std::move(open); }

    // In the viewport.

    void frameSelection() { emit framingRequested(); }
    /// Where a new object goes, in world space: what the viewport looks at.
    [[nodiscard]] DVec3 insertionPoint() const { return insertionPoint_ ? insertionPoint_() : DVec3(0); }
    void setInsertionPoint(std::function<DVec3()> source) { insertionPoint_ = std::move(source); }

signals:
    void propertyRevealed(const fw::PropertyPlace& place);
    void scriptRevealed(const fw::ScriptPlace& place);
    void gameSourceRevealed(const fw::Source& source);
    void framingRequested();
    void noticed(const QString& text); ///< Why only a part could be shown.

private:
    void enterPrefab(const PrefabMember& member);

    SceneDocument& document_;
    PlaySession& session_;
    std::function<DVec3()> insertionPoint_;
    std::function<bool(const std::filesystem::path&)> openScene_;
};

} // namespace fw
