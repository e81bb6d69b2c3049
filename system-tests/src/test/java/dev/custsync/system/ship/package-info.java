/** What is shipped: the images' layout, the manifests, the Compose file and the rights that the manual asks for. */
@NullMarked
package dev.custsync.system.ship;

import org.jspecify.annotations.NullMarked;
