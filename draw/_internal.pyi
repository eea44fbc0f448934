from ._canvas import LAMP_COLORS as LAMP_COLORS
from ._canvas import ink_on as ink_on
from ._graph_drawing import MAX_BOARD_VERTICES as MAX_BOARD_VERTICES
from ._graph_drawing import spoken_name as spoken_name
from ._picture import picture_format as picture_format
from ._schematic import check_drawable as check_drawable
