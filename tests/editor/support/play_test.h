#pragma once

#include "editor/model/session/play_session.h"
#include "editor/widgets/row_list.h"
#include "tests/editor/support/editor_test.h"

class QAbstractButton;

namespace fw::test {

/// The turret asks for a bullet in frame 2. In 4 the bullet tells the switch and removes itself; in 5 the switch
/// asks to disable the door, which happens in 6.
inline constexpr std::string_view rangeScene = R"({"format": "framewalk-scene", "version": 1,
  "prefabs": {"Bullet": [{"id": "bullet", "name": "Bullet", "components": [{"type": "Rules", "rules": [
    {"on": "update", "if": {"frame": 4}, "do": "send", "target": "switch", "event": "hit"},
    {"on": "update", "if": {"frame": 4}, "do": "remove"}]}]}]},
  "objects": [
    {"id": "turret", "name": "Turret", "components": [{"type": "Rules", "rules": [
      {"on": "update", "if": {"frame": 2}, "do": "spawn", "prefab": "Bullet", "parent": "turret"}]}]},
    {"id": "switch", "name": "Switch", "components": [{"type": "Rules", "rules": [
      {"on": "onEvent", "if": {"event": "hit"}, "do": "disable", "target": "door"}]}]},
    {"id": "door", "name": "Door", "components": [{"type": "Probe"}]},
    {"id": "knob", "name": "<b>Knob</b> & co", "parent": "door"}]})";

/// Drives the debugger's panels as a user does.
class PlayTest : public EditorTest {
protected:
    [[nodiscard]] PlaySession& session() { return services().session; }
    [[nodiscard]] const ObjectState& stateOf(std::string_view id);
    [[nodiscard]] Vec3 positionOf(std::string_view id);
    [[nodiscard]] std::string label(const QString& name);
    [[nodiscard]] std::string readout() { return label("positionReadout"); }
    [[nodiscard]] std::vector<std::string> rows(const QString& list);

    /// Opens a scene whose only object, `hero`, runs this script from the file `hero.lua`.
    std::filesystem::path openScript(std::string_view lua);
    void stepTo(FrameNumber frame); ///< With F10.
    void showDock(const QString& name);
    void click(const QString& button);
    void type(const QString& field, const QString& text); ///< In place of what it holds.
    /// The middle of the first row that begins with that text, scrolled into view.
    [[nodiscard]] QPoint placeOfRow(const QString& list, std::string_view start);
    void clickRow(const QString& list, std::string_view start);
    /// Opens the row's context menu, and clicks the entry that begins with that text.
    void chooseForRow(const QString& list, std::string_view start, const QString& entry);
    /// Triggers the action, and answers its file dialog with a file in `folder`.
    std::filesystem::path saveWith(const QString& action, std::string_view fileName);
    void waitUntil(const std::function<bool()>& done);
    void waitForReplay();
};

} // namespace fw::test
