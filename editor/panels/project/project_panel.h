#pragma once

class QSettings;
class QWidget;

namespace fw {

class Commands;
class Docks;
class FileOpeners;
class Navigator;
class Notices;
class OpenProject;
class PlaySession;
class SceneDocument;
class SceneTabs;
class Selection;
class Theme;
class UnsavedWork;

struct ProjectContext {
    QWidget& window;
    QSettings& settings;
    SceneDocument& document;
    SceneTabs& tabs;
    Selection& selection;
    OpenProject& project;
    PlaySession& session;
    Navigator& navigator;
    const Theme& theme;
    Docks& docks;
    Commands& commands;
    Notices& notices;
    FileOpeners& openers;
    UnsavedWork& unsavedWork;
};

/// The Project panel, and the commands that make, open and play a project.
void installProjectPanel(const ProjectContext& context);

} // namespace fw
