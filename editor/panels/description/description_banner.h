#pragma once

namespace fw {

class Docks;
class SceneDocument;
class Theme;

/// Adds the banner that shows the scene's description.
void installDescription(const SceneDocument& document, const Theme& theme, Docks& docks);

} // namespace fw
