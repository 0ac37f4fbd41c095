/* Points and areas, addressed by axis so that one function serves rows and columns. */
#pragma once

#include "core/diagram/diagram.h"

typedef enum { AXIS_X, AXIS_Y } Axis;

static inline Axis heading_axis(Heading heading)
{
    return heading & 1 ? AXIS_Y : AXIS_X;
}

static inline Heading heading_reverse(Heading heading)
{
    return heading ^ 2;
}

/* Of the line from one point to another in the same row or column. */
static inline Heading heading_between(Point from, Point to)
{
    if (from.y == to.y)
        return to.x > from.x ? HEADING_RIGHT : HEADING_LEFT;
    return to.y > from.y ? HEADING_DOWN : HEADING_UP;
}

static inline Point point_step(Point point, Heading heading, int cells)
{
    static const Point steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return (Point){point.x + steps[heading].x * cells, point.y + steps[heading].y * cells};
}

static inline bool point_equal(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int point_on(Point point, Axis axis)
{
    return axis == AXIS_X ? point.x : point.y;
}

static inline int *point_coordinate(Point *point, Axis axis)
{
    return axis == AXIS_X ? &point->x : &point->y;
}

static inline int *area_coordinate(Area *area, Axis axis)
{
    return axis == AXIS_X ? &area->x : &area->y;
}

static inline int area_start(Area area, Axis axis)
{
    return axis == AXIS_X ? area.x : area.y;
}

static inline int area_size(Area area, Axis axis)
{
    return axis == AXIS_X ? area.width : area.height;
}

/* One past the last cell. */
static inline int area_end(Area area, Axis axis)
{
    return area_start(area, axis) + area_size(area, axis);
}

static inline Point area_centre(Area area)
{
    return (Point){area.x + area.width / 2, area.y + (area.height - 1) / 2};
}

static inline Area area_around(Point centre, int width, int height)
{
    return (Area){centre.x - width / 2, centre.y - (height - 1) / 2, width, height};
}

/* The smallest area that holds both cells. */
static inline Area area_spanning(Point a, Point b)
{
    return (Area){MIN(a.x, b.x), MIN(a.y, b.y), ABS(a.x - b.x) + 1, ABS(a.y - b.y) + 1};
}

static inline Area area_grow(Area area, int columns, int rows)
{
    return (Area){area.x - columns, area.y - rows, area.width + 2 * columns,
                  area.height + 2 * rows};
}

/* An area without width counts as nothing. */
static inline Area area_union(Area a, Area b)
{
    if (!a.width || !b.width)
        return a.width ? a : b;
    int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Area){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                  MAX(a.y + a.height, b.y + b.height) - y};
}

static inline bool area_contains(Area area, Point point)
{
    return (unsigned)(point.x - area.x) < (unsigned)area.width &&
           (unsigned)(point.y - area.y) < (unsigned)area.height;
}

/* The free cells between two areas along an axis; negative where their extents overlap. */
static inline int area_gap(Area a, Area b, Axis axis)
{
    return MAX(area_start(b, axis) - area_end(a, axis), area_start(a, axis) - area_end(b, axis));
}

static inline bool area_overlaps(Area a, Area b)
{
    return area_gap(a, b, AXIS_X) < 0 && area_gap(a, b, AXIS_Y) < 0;
}

/* The side of `box` beyond which a cell lies. */
static inline Heading area_side(Area box, Point cell)
{
    if (cell.y < box.y)
        return HEADING_UP;
    if (cell.y >= box.y + box.height)
        return HEADING_DOWN;
    return cell.x < box.x ? HEADING_LEFT : HEADING_RIGHT;
}
