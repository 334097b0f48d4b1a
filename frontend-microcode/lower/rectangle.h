// A rectangle without a geometry shader. The guest gives three corners, and which is which shows only in
// their positions, so each of the strip's four vertices has to shade all three:
//
//   0---1
//   |  /|    The corner that faces the longest edge comes first, and the others follow in cyclic order.
//   | / |    The fourth is v1 - v0 + v2.
//   2--(3)
//
// The guest's shader, hooks included, becomes a function that the entry point calls in a loop. Each call thus
// starts with fresh variables, and a driver that inlines it makes one copy.
#pragma once

#include <cstdint>
#include <vector>

#include "lower/vertex_output.h"

namespace spvs::xenos {

class Rectangle {
 public:
  // Leaves the entry point aside, and opens the function for the guest's shader.
  explicit Rectangle(Module& module);

  // Within that function: which of the guest's three vertices is being shaded.
  Expr guest_vertex() const { return guest_vertex_; }
  // Within that function, it takes the place of VertexOutput::Store.
  void Keep(const VertexOutput& output, Expr value);

  // Closes the function, and writes the entry point.
  void Finish();

 private:
  struct Kept {
    VertexOutput output;
    Shape type;
    Id values = 0;  // An array, with an element for each of the guest's vertices.
  };

  void ShadeGuestVertices();
  Expr Load(const Kept& kept, Id guest_vertex);

  Module& module_;
  Id function_ = 0;
  Expr guest_vertex_;
  std::vector<Kept> kept_;
};

}  // namespace spvs::xenos
