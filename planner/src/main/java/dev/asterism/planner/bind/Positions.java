package dev.asterism.planner.bind;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A list that only grows, and finds the place of an element without a search. */
final class Positions<T> extends AbstractList<T> {
    private final List<T> elements = new ArrayList<>();
    private final Map<T, Integer> first = new HashMap<>();

    /** How many elements are in the map. It catches up when it is asked, as most lists never are. */
    private int hashed;

    @Override
    public boolean add(T element) {
        return elements.add(element);
    }

    @Override
    public T get(int position) {
        return elements.get(position);
    }

    @Override
    public int size() {
        return elements.size();
    }

    @Override
    public int indexOf(Object element) {
        for (; hashed < elements.size(); hashed++) {
            first.putIfAbsent(elements.get(hashed), hashed);
        }
        return first.getOrDefault(element, -1);
    }

    /** The position of an element, which is added unless it is there. */
    int place(T element) {
        int position = indexOf(element);
        if (position >= 0) {
            return position;
        }
        add(element);
        return size() - 1;
    }
}
