#pragma once

namespace fw {

/// Of a row that is dragged out of the tree. Its data is the object's id, in UTF-8.
inline constexpr auto objectIdMimeType = "application/x-framewalk-object";

} // namespace fw
