#pragma once

class QString;

namespace fw {

class Docks;
class Moment;
class SceneDocument;

/// Readies the window for a trace, which has no scene: the document becomes an empty one of that name, flat if the
/// trace is, and the debugger's panels come to the front.
void makeRoomForTrace(const Moment& moment, const QString& name, SceneDocument& document, Docks& docks);

} // namespace fw
