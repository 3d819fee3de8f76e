#pragma once

namespace fw {

class Folding;
class Pins;
class PlaySession;
class SceneDocument;
class Visibility;

/// Keeps what names objects by id, outside the scene, on its objects when an id is edited or that is undone.
/// All must outlive `pins`.
void followIdChanges(const SceneDocument& document, Folding& folding, Visibility& visibility, PlaySession& session,
                     Pins& pins);

} // namespace fw
