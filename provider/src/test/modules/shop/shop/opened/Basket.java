package shop.opened;

import java.util.ArrayList;
import java.util.List;

/** Neither a record nor serializable, so it is made without a constructor. */
public final class Basket {
    private final List<String> items;

    public Basket(String item) {
        items = new ArrayList<>(List.of(item));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Basket basket && items.equals(basket.items);
    }

    @Override
    public int hashCode() {
        return items.hashCode();
    }
}
