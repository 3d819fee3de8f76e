#pragma once

class QString;

namespace fw {

class Docks;
class Moment;
class SceneTabs;

/// Readies the window for a trace, which has no scene: it gets a tab with an empty scene of that name, flat if the
/// trace is, and the debugger's panels come to the front.
void makeRoomForTrace(const Moment& moment, const QString& name, SceneTabs& tabs, Docks& docks);

} // namespace fw
